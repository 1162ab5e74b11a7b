#pragma once

#include <vector>

#include "common/lists.h"

namespace dppl::hybrid {

// A history is seen in three views: as a whole, leaning on its recent items, and by its last ones.
enum View { kWhole, kRecent, kLast, kViews };
using PerView = float __attribute__((vector_size(16)));

struct Entry {
  int item;
  PerView weight;  // Sums to 1 over a history, in each view. A basket's items weigh the same.
};

struct History {
  History(const Lists& lists, int list);

  std::vector<Entry> entries;
  int last_basket_size = 0;
};

}  // namespace dppl::hybrid
