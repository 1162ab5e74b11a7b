#include "hybrid/history.h"

#include <cmath>

namespace dppl::hybrid {

History::History(const Lists& lists, const int list) {
  constexpr float kLastHalfLife = 1.5;
  constexpr float kLastReach = 30;  // Further back, the weights would become slow subnormals.
  const List items = lists[list];
  entries.reserve(items.size);
  PerView total{};
  for (int first = 0; first < items.size; first += last_basket_size) {
    const int end = end_of_tie(lists.ties(list), items.size, first);
    last_basket_size = end - first;
    const auto n_later = static_cast<float>(items.size - end);
    const PerView weight{1, 1 / (n_later + static_cast<float>(last_basket_size + 1) / 2),
                         n_later < kLastReach ? std::exp2(-n_later / kLastHalfLife) : 0, 1};
    for (int k = first; k < end; ++k) entries.push_back({items.item[k], weight});
    total += static_cast<float>(last_basket_size) * weight;
  }
  for (Entry& entry : entries) entry.weight /= total;
}

}  // namespace dppl::hybrid
