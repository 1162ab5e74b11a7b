#include "mixture/plackett_luce/list_sampler.h"

#include <algorithm>
#include <utility>

#include "common/lists.h"

namespace dppl::mixture {

ListSampler::ListSampler(std::vector<OwnWeight> own, const double other_weight,
                         const std::int64_t n_items)
    : own_(std::move(own)),
      other_weight_(other_weight),
      n_others_(n_items - count_of(own_)),
      tree_(2 * std::max<std::size_t>(own_.size(), 1)) {
  std::sort(own_.begin(), own_.end(),
            [](const OwnWeight& a, const OwnWeight& b) { return a.item < b.item; });
  const std::size_t n_leaves = tree_.size() / 2;
  for (std::size_t leaf = 0; leaf < own_.size(); ++leaf) tree_[n_leaves + leaf] = own_[leaf].weight;
  for (std::size_t node = n_leaves - 1; node > 0; --node) {
    tree_[node] = tree_[2 * node] + tree_[2 * node + 1];
  }
}

void ListSampler::set_leaf(const int leaf, double weight) {
  std::size_t node = tree_.size() / 2 + leaf;
  for (; node > 1; node /= 2) {
    tree_[node] = weight;
    weight += tree_[node ^ 1U];
  }
  tree_[1] = weight;
}

int ListSampler::draw_leaf(double target) const {
  const std::size_t n_leaves = tree_.size() / 2;
  std::size_t node = 1;
  while (node < n_leaves) {
    const double left = tree_[2 * node];
    const std::size_t go_right = tree_[2 * node + 1] > 0 && target >= left ? 1 : 0;
    target -= static_cast<double>(go_right) * left;
    node = 2 * node + go_right;
  }
  return static_cast<int>(node - n_leaves);
}

std::int64_t ListSampler::draw_other(const std::int64_t n_left, Rng& rng) {
  const auto value_at = [&](const std::int64_t place) {
    const auto found = swapped_.find(place);
    return found == swapped_.end() ? place : found->second;
  };
  const std::int64_t place = rng.below(n_left);
  const std::int64_t rank = value_at(place);
  const std::int64_t last = value_at(n_left - 1);
  swapped_[place] = last;
  // The item of this rank among the others lies past each own item that has no more others below.
  const auto past = std::partition_point(own_.begin(), own_.end(), [&](const OwnWeight& own) {
    return own.item - (&own - own_.data()) <= rank;
  });
  return rank + (past - own_.begin());
}

void ListSampler::draw(const int length, double* const items, Rng& rng) {
  std::int64_t n_left = n_others_;
  for (int k = 0; k < length; ++k) {
    const double others = other_weight_ * static_cast<double>(n_left);
    const double target = rng.uniform() * (others + tree_[1]) - others;
    if (target < 0 || tree_[1] == 0) {
      items[k] = static_cast<double>(draw_other(n_left--, rng));
    } else {
      taken_.push_back(draw_leaf(target));
      set_leaf(taken_.back(), 0);
      items[k] = static_cast<double>(own_[taken_.back()].item);
    }
  }
  for (const int leaf : taken_) set_leaf(leaf, own_[leaf].weight);
  taken_.clear();
  if (n_left < n_others_) swapped_ = {};
}

}  // namespace dppl::mixture
