#include "hybrid/signals/neighbours.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <utility>

#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

float basket_weight(const List basket) {
  return 1 / std::sqrt(static_cast<float>(basket.size + options::kBasketSizeOffset));
}

// An item and its positive count as one integer, which compares faster than the pair. Larger counts
// have lower keys, and equal counts go to the lower item.
std::uint64_t key_of(const int item, const float count) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &count, sizeof bits);
  return std::uint64_t{~bits} << 32U | static_cast<std::uint32_t>(item);
}

int item_of(const std::uint64_t key) { return static_cast<int>(key & UINT32_MAX); }

float count_in(const std::uint64_t key) {
  const auto bits = ~static_cast<std::uint32_t>(key >> 32U);
  float count = 0;
  std::memcpy(&count, &bits, sizeof count);
  return count;
}

class CooccurrenceCounter {
 public:
  CooccurrenceCounter(const Baskets& baskets, const Relation relation)
      : baskets_(baskets),
        relation_(relation),
        counts_(baskets.n_items()),
        touched_(baskets.n_items() + 1) {
    const double half_life = options::kNeighbourHalfLives[static_cast<int>(relation)];
    for (int distance = 0; distance <= options::kHalfLivesCounted * half_life; ++distance) {
      decay_.push_back(static_cast<float>(std::exp2(-distance / half_life)));
    }
  }

  std::vector<Neighbour> strongest(const int item, const int max_neighbours) {
    double n_users = 0;
    baskets_.each_holding(item, [&](const int basket) {
      const auto n_copies = static_cast<float>(baskets_.weight(baskets_.user(basket)));
      const float weight = n_copies * basket_weight(baskets_[basket]);
      n_users += n_copies;
      count_outward(basket, 1, weight);
      if (relation_ == Relation::kTogether) {
        count_basket(basket, weight);
        count_outward(basket, -1, weight);
      }
    });
    const double total = collect_counts(item);
    const double n_wanted = std::min<double>(max_neighbours, options::kNeighboursPerUser * n_users);
    const auto end = keys_.begin() + std::min(static_cast<int>(n_wanted), count_of(keys_));
    std::nth_element(keys_.begin(), end, keys_.end());
    const auto scale =
        static_cast<float>(n_users / (n_users + options::kNeighbourShrinkage) / total);
    std::vector<Neighbour> neighbours(end - keys_.begin());
    for (int k = 0; k < count_of(neighbours); ++k) {
      neighbours[k].item = item_of(keys_[k]);
      neighbours[k].rate = scale * count_in(keys_[k]);
    }
    std::sort(neighbours.begin(), neighbours.end(), HasLowerItem{});
    return neighbours;
  }

 private:
  // Moves the counts of the other items to `keys_`, and returns their total.
  double collect_counts(const int item) {
    keys_.clear();
    double total = 0;
    for (int k = 0; k < n_touched_; ++k) {
      const int other = touched_[k];
      const float count = std::exchange(counts_[other], 0.0F);
      if (other == item) continue;
      keys_.push_back(key_of(other, count));
      total += count;
    }
    n_touched_ = 0;
    return total;
  }

  void count_outward(const int from, const int direction, const float weight) {
    const List source = baskets_[from];
    int between = 0;
    for (int to = from + direction; to >= 0 && to < baskets_.count(); to += direction) {
      const int size = baskets_[to].size;
      const int distance =
          between + (relation_ == Relation::kTogether ? (source.size + size) / 2 : 0);
      if (baskets_.user(to) != baskets_.user(from) || distance >= count_of(decay_)) return;
      count_basket(to, weight * decay_[distance]);
      between += size;
    }
  }

  void count_basket(const int number, const float weight) {
    const List basket = baskets_[number];
    const int step = (basket.size + options::kMaxBasketSize - 1) / options::kMaxBasketSize;
    const float each = weight * basket_weight(basket) * static_cast<float>(step);
    int n_touched = n_touched_;
    for (int k = step == 1 ? 0 : number % step; k < basket.size; k += step) {
      const int other = basket.item[k];
      touched_[n_touched] = other;
      n_touched += static_cast<int>(counts_[other] == 0);
      counts_[other] += each;
    }
    n_touched_ = n_touched;
  }

  const Baskets& baskets_;
  Relation relation_;
  std::vector<float> decay_;
  std::vector<float> counts_;
  std::vector<int> touched_;  // The first n_touched_ are the items with a count.
  int n_touched_ = 0;
  std::vector<std::uint64_t> keys_;
};

}  // namespace

std::vector<std::vector<Neighbour>> fit_neighbours(const Baskets& baskets, const Relation relation,
                                                   const std::vector<int>& items,
                                                   const int max_neighbours,
                                                   const ExecutionContext& context) {
  std::vector<std::vector<Neighbour>> neighbours(items.size());
  if (max_neighbours == 0) return neighbours;
  context.for_each(
      count_of(items), [&] { return CooccurrenceCounter(baskets, relation); },
      [&](const int k, CooccurrenceCounter& counter) {
        neighbours[k] = counter.strongest(items[k], max_neighbours);
      });
  return neighbours;
}

}  // namespace dppl::hybrid
