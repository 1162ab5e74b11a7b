#pragma once

#include <vector>

#include "common/lists.h"

namespace dppl::hybrid {

// Three ways to weight a history's entries: equally, by the inverse of their age, and with a fast
// exponential decay.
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
