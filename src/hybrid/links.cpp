#include "hybrid/links.h"

#include <algorithm>
#include <cmath>

namespace dppl::hybrid {
namespace {

// In items.
constexpr int kTogetherHalfLife = 5;
constexpr int kAfterHalfLife = 10;
constexpr int kHalfLivesCounted = 5;
// An item counts as if this many more users had it, and took nothing around it.
constexpr double kShrinkage = 5;
// A larger basket is sampled, which keeps the time linear in the entries.
constexpr int kLargestBasket = 256;

// The pairs of a large basket say less each.
float basket_weight(const List basket) {
  return 1 / std::sqrt(static_cast<float>(basket.size + 3));
}

class LinkCounter {
 public:
  LinkCounter(const Baskets& baskets, const Reach reach)
      : baskets_(baskets), reach_(reach), counts_(baskets.n_items()), met_(baskets.n_items() + 1) {
    const double half_life = reach == Reach::kTogether ? kTogetherHalfLife : kAfterHalfLife;
    for (int distance = 0; distance <= kHalfLivesCounted * half_life; ++distance) {
      decay_.push_back(static_cast<float>(std::exp2(-distance / half_life)));
    }
  }

  std::vector<Link> strongest(const int item, const int most) {
    baskets_.each_holding(item, [&](const int basket) {
      count_outward(basket, 1);
      if (reach_ == Reach::kTogether) {
        count_basket(basket, basket_weight(baskets_[basket]));
        count_outward(basket, -1);
      }
    });
    links_.clear();
    double total = 0;
    for (int k = 0; k < n_met_; ++k) {
      const int other = met_[k];
      if (other != item) {
        links_.push_back({other, counts_[other]});
        total += counts_[other];
      }
      counts_[other] = 0;
    }
    n_met_ = 0;
    const auto end = links_.begin() + std::min(most, count_of(links_));
    std::nth_element(links_.begin(), end, links_.end(), [](const Link& a, const Link& b) {
      return a.rate > b.rate || (a.rate == b.rate && a.item < b.item);
    });
    std::sort(links_.begin(), end, has_lower_item);
    const double n_users = baskets_.holding(item).size;
    const auto scale = static_cast<float>(n_users / (n_users + kShrinkage) / total);
    for (auto link = links_.begin(); link != end; ++link) link->rate *= scale;
    return {links_.begin(), end};
  }

 private:
  void count_outward(const int from, const int direction) {
    const List source = baskets_[from];
    const float weight = basket_weight(source);
    int between = 0;
    for (int to = from + direction; to >= 0 && to < baskets_.count(); to += direction) {
      const int size = baskets_[to].size;
      const int distance = between + (reach_ == Reach::kTogether ? (source.size + size) / 2 : 0);
      if (baskets_.user(to) != baskets_.user(from) || distance >= count_of(decay_)) return;
      count_basket(to, weight * decay_[distance]);
      between += size;
    }
  }

  void count_basket(const int number, const float weight) {
    const List basket = baskets_[number];
    const int step = (basket.size + kLargestBasket - 1) / kLargestBasket;
    const float each = weight * basket_weight(basket) * static_cast<float>(step);
    int n_met = n_met_;
    for (int k = step == 1 ? 0 : number % step; k < basket.size; k += step) {
      const int other = basket.item[k];
      met_[n_met] = other;
      n_met += static_cast<int>(counts_[other] == 0);
      counts_[other] += each;
    }
    n_met_ = n_met;
  }

  const Baskets& baskets_;
  Reach reach_;
  std::vector<float> decay_;
  std::vector<float> counts_;
  std::vector<int> met_;  // The first n_met_ are the items with a count.
  int n_met_ = 0;
  std::vector<Link> links_;
};

}  // namespace

std::vector<std::vector<Link>> fit_links(const Baskets& baskets, const Reach reach, const int most,
                                         const ExecutionContext& work) {
  std::vector<std::vector<Link>> links(baskets.n_items());
  if (most == 0) return links;
  work.for_each(
      baskets.n_items(), [&] { return LinkCounter(baskets, reach); },
      [&](const int item, LinkCounter& counter) { links[item] = counter.strongest(item, most); });
  return links;
}

}  // namespace dppl::hybrid
