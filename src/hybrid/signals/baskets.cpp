#include "hybrid/signals/baskets.h"

#include <cstddef>
#include <numeric>
#include <vector>

namespace dppl::hybrid {

Baskets::Baskets(const Events& events) : events_(events) {
  const Lists& histories = events.lists;
  for (int user = 0; user < histories.count(); ++user) {
    events.each_basket(user, 0, histories.size(user), [&](const int first, int /*end*/) {
      offsets_.push_back({static_cast<int>(histories.start[user]) + first, user});
    });
  }
  offsets_.push_back({count_of(histories.item), -1});

  holding_.start.assign(events.n_items + 1, 0);
  for (const int item : histories.item) ++holding_.start[item + 1];
  std::partial_sum(holding_.start.begin(), holding_.start.end(), holding_.start.begin());
  holding_.item.resize(histories.item.size());
  std::vector<std::size_t> next = holding_.start;
  for (int basket = 0; basket < count(); ++basket) {
    for (const int item : (*this)[basket]) holding_.item[next[item]++] = basket;
  }
}

}  // namespace dppl::hybrid
