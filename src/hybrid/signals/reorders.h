#pragma once

#include <vector>

#include "hybrid/signals/events.h"

namespace dppl::hybrid {

// How users come back to an item. Each figure is shrunk toward that of all items.
struct Reorders {
  float share;    // Of its buyers who came again, those who bought it again.
  float rate;     // The share of a buyer's later baskets that hold it, averaged over those buyers.
  float log_gap;  // The mean of log(1 + days) between two purchases. 0 without the calendar.
};

std::vector<Reorders> fit_reorders(const Events& events);

}  // namespace dppl::hybrid
