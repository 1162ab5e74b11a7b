#pragma once

#include <vector>

#include "common/lists.h"
#include "hybrid/signals/events.h"

namespace dppl::hybrid {

// What comes after the first `cut` of a user's events?
struct Query {
  int user;
  int cut;
  int end;       // In validation, the events from `cut` to here are the answer.
  int date;      // Which of the signals' dates tells what sells.
  double today;  // The day on which the question is asked.
};

// Ways to weight a history's entries: equally, by the inverse of their age, with a fast exponential
// decay, and on the last basket alone.
enum View { kWhole, kRecent, kLast, kLatest, kViews };
using PerView = float __attribute__((vector_size(16)));

struct Entry {
  int item;
  int basket;      // Counted from the history's first.
  PerView weight;  // Sums to 1 over a history, in each view. A basket's items weigh the same.
};

// A user's distinct items, each at its latest event, so that the last basket is whole.
struct History {
  History(const Events& events, const Query& query);

  std::vector<Entry> entries;
  int last_basket_size = 0;
  int date;
};

}  // namespace dppl::hybrid
