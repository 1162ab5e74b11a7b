#include "hybrid/sequence/corpus.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "hybrid/options.h"

namespace dppl::hybrid {

Corpus::Corpus(const Events& events, const SequenceModel& model)
    : first_basket{0}, counts(model.layout.n_tokens, 1), negative_sums{0} {
  std::vector<int> token_of(events.n_items, -1);
  for (int token = 0; token < model.layout.n_tokens; ++token) token_of[model.items[token]] = token;
  const double mean_weight =
      std::accumulate(events.weight.begin(), events.weight.end(), 0.0) / events.lists.count();
  for (int user = 0; user < events.lists.count(); ++user) {
    const List items = events.lists[user];
    events.each_basket(user, 0, items.size, [&](const int first, const int end) {
      for (int k = first; k < end; ++k) {
        const int token = token_of[items.item[k]];
        if (token < 0) continue;
        baskets.item.push_back(token);
        counts[token] += events.weight[user];
      }
      if (baskets.item.size() > baskets.start.back()) baskets.end_list();
    });
    first_basket.push_back(baskets.count());
    weight.push_back(static_cast<float>(events.weight[user] / mean_weight));
  }
  for (const double count : counts) {
    negative_sums.push_back(negative_sums.back() + std::sqrt(count));
  }
  const double total = negative_sums.back();
  for (double& sum : negative_sums) sum /= total;
}

std::vector<Segment> Corpus::draw_segments(Rng& rng) const {
  using options::kSegmentLength;
  std::vector<Segment> segments;
  for (int user = 0; user + 1 < count_of(first_basket); ++user) {
    const int end = first_basket[user + 1];
    for (int first = first_basket[user] + 1; first < end; first += kSegmentLength) {
      segments.push_back({user, first, std::min(first + kSegmentLength, end)});
    }
  }
  rng.shuffle_front(segments, segments.size());
  return segments;
}

}  // namespace dppl::hybrid
