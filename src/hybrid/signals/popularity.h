#pragma once

#include <vector>

#include "hybrid/signals/events.h"

namespace dppl::hybrid {

struct Popularity {
  std::vector<double> n_users;
  // How much more of each item's weight than usual lies at the ends of histories, as a log.
  std::vector<double> lateness;
};

// No user has an item twice.
Popularity fit_popularity(const Events& events);

}  // namespace dppl::hybrid
