#pragma once

#include <cstddef>
#include <vector>

#include "common/lists.h"

namespace dppl::hybrid {

// A log: each user's events in time order, with baskets as ties. An item may come again in a later
// basket.
struct Events {
  Lists lists;
  std::vector<double> day;  // By event. Empty unless the calendar is used.
  std::vector<int> weight;  // The users that each list stands for.
  int n_items = 0;
  bool has_repeats = false;

  // Calls visit(first, end) for each basket among a user's events from `from` to `to`.
  template <typename Visit>
  void each_basket(const int user, const int from, const int to, const Visit& visit) const {
    for (int first = from, end = 0; first < to; first = end) {
      end = end_of_tie(lists.ties(user), to, first);
      visit(first, end);
    }
  }
  double day_of(const int user, const int event) const {
    return day.empty() ? 0 : day[lists.start[user] + event];
  }
};

// Only each user's first event with an item. Days are left out.
Events first_events(const Events& events);

}  // namespace dppl::hybrid
