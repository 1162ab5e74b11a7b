#include "hybrid/retrieval/history.h"

#include <cmath>

#include "hybrid/options.h"

namespace dppl::hybrid {

History::History(const Lists& lists, const int list) {
  const List items = lists[list];
  entries.reserve(items.size);
  PerView total{};
  for (int first = 0; first < items.size; first += last_basket_size) {
    const int end = end_of_tie(lists.ties(list), items.size, first);
    last_basket_size = end - first;
    const auto n_later = static_cast<float>(items.size - end);
    const float recent = 1 / (n_later + static_cast<float>(last_basket_size + 1) / 2);
    const float last =
        n_later < options::kLastWindow ? std::exp2(-n_later / options::kLastHalfLife) : 0;
    const PerView weight{1, recent, last, 1};  // The fourth only pads the vector.
    for (int k = first; k < end; ++k) entries.push_back({items.item[k], weight});
    total += static_cast<float>(last_basket_size) * weight;
  }
  for (Entry& entry : entries) entry.weight /= total;
}

}  // namespace dppl::hybrid
