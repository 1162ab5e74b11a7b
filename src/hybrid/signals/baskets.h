#pragma once

#include <algorithm>

#include "common/huge_page_vector.h"
#include "common/lists.h"
#include "hybrid/signals/events.h"

namespace dppl::hybrid {

// Histories divided into their baskets, and the baskets that hold each item.
class Baskets {
 public:
  explicit Baskets(const Events& events);

  const Lists& histories() const { return events_.lists; }
  int weight(const int user) const { return events_.weight[user]; }
  int n_items() const { return holding_.count(); }
  int count() const { return count_of(offsets_) - 1; }
  // A user's baskets have consecutive numbers, the earliest first.
  List operator[](const int basket) const {
    const int start = offsets_[basket].start;
    return {histories().item.data() + start, offsets_[basket + 1].start - start};
  }
  int user(const int basket) const { return offsets_[basket].user; }
  List holding(const int item) const { return holding_[item]; }

  // Calls visit(basket) for each basket that holds the item. They are scattered in memory, so
  // their offsets are prefetched first, and their items a little later.
  template <typename Visit>
  void each_holding(const int item, const Visit& visit) const {
    constexpr int kAhead = 4;
    const List baskets = holding(item);
    for (int k = 0; k < baskets.size; ++k) {
      __builtin_prefetch(&offsets_[baskets.item[std::min(k + 2 * kAhead, baskets.size - 1)]]);
      const List upcoming = (*this)[baskets.item[std::min(k + kAhead, baskets.size - 1)]];
      __builtin_prefetch(upcoming.begin());
      __builtin_prefetch(upcoming.end());
      visit(baskets.item[k]);
    }
  }

 private:
  struct Offset {
    int start;
    int user;
  };

  const Events& events_;
  HugePageVector<Offset> offsets_;
  Lists holding_;
};

}  // namespace dppl::hybrid
