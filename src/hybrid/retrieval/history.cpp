#include "hybrid/retrieval/history.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

void keep_latest_events(std::vector<Entry>& entries) {
  std::vector<std::int64_t> keys(entries.size());
  for (int k = 0; k < count_of(entries); ++k) keys[k] = std::int64_t{entries[k].item} << 32 | k;
  std::sort(keys.begin(), keys.end());
  for (int k = 1; k < count_of(keys); ++k) {
    if (keys[k] >> 32 == keys[k - 1] >> 32) entries[keys[k - 1] & INT32_MAX].item = -1;
  }
  const auto is_earlier = [](const Entry& entry) { return entry.item < 0; };
  entries.erase(std::remove_if(entries.begin(), entries.end(), is_earlier), entries.end());
}

}  // namespace

History::History(const Events& events, const Query& query) : date(query.date) {
  const List items = events.lists[query.user];
  entries.reserve(query.cut);
  int basket = 0;
  events.each_basket(query.user, 0, query.cut, [&](const int first, const int end) {
    for (int k = first; k < end; ++k) entries.push_back({items.item[k], basket, PerView{}});
    ++basket;
  });
  if (events.has_repeats) keep_latest_events(entries);

  const int size = count_of(entries);
  PerView total{};
  for (int first = 0, end = 0; first < size; first = end) {
    while (end < size && entries[end].basket == entries[first].basket) ++end;
    last_basket_size = end - first;
    const auto n_later = static_cast<float>(size - end);
    const float recent = 1 / (n_later + static_cast<float>(last_basket_size + 1) / 2);
    const float last =
        n_later < options::kLastWindow ? std::exp2(-n_later / options::kLastHalfLife) : 0;
    const PerView weight{1, recent, last, end == size ? 1.0F : 0.0F};
    for (int k = first; k < end; ++k) entries[k].weight = weight;
    total += static_cast<float>(last_basket_size) * weight;
  }
  for (Entry& entry : entries) entry.weight /= total;
}

}  // namespace dppl::hybrid
