#include "mixture/posterior/next_items.h"

#include <algorithm>
#include <utility>

namespace dppl::mixture {
namespace {

constexpr double kRounding = 1 - 1e-12;

}  // namespace

NextItems::NextItems(const Predictive& predictive, const std::vector<int>& candidates,
                     const std::vector<char>& allowed)
    : predictive_(predictive),
      candidates_(candidates),
      open_(allowed),
      factors_(predictive.components.size()) {}

void NextItems::consider(const int item, TopN& top) {
  if (item >= count_of(open_) || std::exchange(open_[item], 0) == 0) return;
  closed_.push_back(item);
  double score = pooled_score_;
  for (const Predictive::Entry& entry : predictive_.row(item)) {
    score += factors_[entry.component] *
             (entry.weight - predictive_.components[entry.component].pooled_weight);
  }
  top.offer({item, std::clamp(score, 0.0, 1.0)});
}

// Fagin's threshold algorithm: goes down all components' heaviest items together, until no item
// further down could enter the top. Returns false if it ran out of items above the pools first.
bool NextItems::descend(TopN& top) {
  for (int depth = 0;; ++depth) {
    double ceiling = pooled_score_;
    bool any_left = false;
    for (const int g : active_) {
      const PredictiveComponent& component = predictive_.components[g];
      if (depth >= count_of(component.cells)) continue;
      const Scored& cell = component.cells[depth];
      if (cell.score <= component.pooled_weight) continue;
      any_left = true;
      consider(cell.item, top);
      ceiling += factors_[g] * (cell.score - component.pooled_weight);
    }
    if (top.is_full() && top.lowest() >= ceiling * kRounding) return true;
    if (!any_left) return false;
  }
}

std::vector<Scored> NextItems::best(const List list, const Membership& membership, const int n) {
  if (list.size == predictive_.n_items) return {};
  constexpr double kNegligible = 1e-14;
  active_.clear();
  pooled_score_ = 0;
  for (int g = 0; g < count_of(factors_); ++g) {
    const double probability = membership.probabilities()[g];
    factors_[g] = probability > kNegligible
                      ? probability / membership.rests()[g] / predictive_.n_snapshots()
                      : 0;
    if (factors_[g] == 0) continue;
    active_.push_back(g);
    pooled_score_ += factors_[g] * predictive_.components[g].pooled_weight;
  }
  for (const int item : list) {
    if (item < count_of(open_) && std::exchange(open_[item], 0) == 1) closed_.push_back(item);
  }

  // The fewer items are candidates, the deeper a descent must go to find n of them.
  TopN top(n);
  const double n_candidates = count_of(candidates_);
  const bool descends = n_candidates * n_candidates > 4 * (list.size + 1.0 * n) * count_of(open_);
  if (!descends || !descend(top)) {
    for (const int item : candidates_) {
      if (descends && top.is_full() && top.lowest() >= pooled_score_ * kRounding) break;
      consider(item, top);
    }
  }
  for (const int item : closed_) open_[item] = 1;
  closed_.clear();
  return std::move(top).sorted();
}

}  // namespace dppl::mixture
