#include "mixture/membership.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace dppl {

Membership::Membership(const Predictive& predictive, const bool subsets)
    : predictive_(predictive),
      catalogue_{predictive.n_items, subsets},
      log_probabilities_(predictive.n_snapshots()),
      chances_(predictive.components.size()),
      rests_(predictive.components.size()),
      lane_of_component_(predictive.components.size(), -1) {
  for (int s = 0; s < predictive.n_snapshots(); ++s) {
    double heaviest = 0;
    for (int g = predictive.first_component[s]; g < predictive.first_component[s + 1] - 1; ++g) {
      heaviest = std::max(heaviest, predictive.components[g].pooled_weight);
    }
    heaviest_pooled_.push_back(heaviest);
  }
}

void Membership::score(const List list, const char* const tied) {
  list_ = list;
  // A last tie that has no rivals is certain. It only adds to the mass that the others beat.
  n_informative_ =
      catalogue_.rivals(list) > list.size ? list.size : start_of_last_tie(tied, list.size);
  tie_starts_.assign(1, 0);
  while (tie_starts_.back() < n_informative_) {
    tie_starts_.push_back(end_of_tie(tied, list.size, tie_starts_.back()));
  }
  log_tie_orders_ = log_orders_of_ties(tied, n_informative_);
  sorted_items_.clear();
  row_numbers_.resize(list.size);
  std::iota(row_numbers_.begin(), row_numbers_.end(), 0);
  read_to_.resize(list.size);
  unread_.clear();
  for (const int item : list) unread_.push_back(predictive_.row(item));

  for (int s = 0; s < predictive_.n_snapshots(); ++s) {
    log_probabilities_[s] = score_snapshot(s);
    for (int k = 0; k < list.size; ++k) unread_[k].first = read_to_[k];
  }
}

// Among many clusters, most have no cell for any of the items. They are left out if together they
// could not change the probability's last digit.
double Membership::score_snapshot(const int snapshot) {
  constexpr int kFewComponents = 16;
  constexpr double kBelowRounding = 40;
  const int first = predictive_.first_component[snapshot];
  const int end = predictive_.first_component[snapshot + 1];
  const double pooled = heaviest_pooled_[snapshot];
  if (end - first > kFewComponents && !catalogue_.subsets && list_.size * pooled < 0.5) {
    choose_components_with_cells(first, end);
    if (2 * count_of(component_of_lane_) < end - first) {
      const double log_probability = weigh(end);
      const double most_left_out = log_tie_orders_ + n_informative_ * std::log(2 * pooled);
      if (most_left_out < log_probability - kBelowRounding) return log_probability;
    }
  }
  component_of_lane_.resize(end - first);
  std::iota(component_of_lane_.begin(), component_of_lane_.end(), first);
  return weigh(end);
}

// And the last, a new cluster.
void Membership::choose_components_with_cells(const int first, const int end) {
  std::fill(chances_.begin() + first, chances_.begin() + end, 0);
  std::fill(lane_of_component_.begin() + first, lane_of_component_.begin() + end, -1);
  component_of_lane_.assign(1, end - 1);
  for (const auto& entries : unread_) {
    for (const Predictive::Entry& entry : entries) {
      if (entry.component >= end) break;
      if (std::exchange(lane_of_component_[entry.component], 0) >= 0) continue;
      component_of_lane_.push_back(entry.component);
    }
  }
}

double Membership::weigh(const int end) {
  gather(end);
  return log_tie_orders_ > 0 ? weigh_tied() : weigh_strict();
}

void Membership::gather(const int end) {
  const int n_components = count_of(component_of_lane_);
  lanes_ = padded_lanes(n_components);
  pooled_.assign(lanes_, kLeastWeight);
  shares_.assign(lanes_, 0);
  ones_.resize(lanes_, 1);
  below_.resize(lanes_);
  for (int c = 0; c < n_components; ++c) {
    lane_of_component_[component_of_lane_[c]] = c;
    pooled_[c] = component_in(c).pooled_weight;
    shares_[c] = component_in(c).share;
  }
  repeat_row(pooled_, list_.size, weights_);
  for (int k = 0; k < list_.size; ++k) {
    double* const row = &weights_[static_cast<std::size_t>(k) * lanes_];
    const Predictive::Entry* entry = unread_[k].first;
    for (; entry != unread_[k].last && entry->component < end; ++entry) {
      row[lane_of_component_[entry->component]] = entry->weight;
    }
    read_to_[k] = entry;
  }

  subtract_rows(rows(), {row_numbers_.data(), list_.size}, ones_.data(), below_.data());
  constexpr double kTrustedRest = 1e-6;
  for (int c = 0; c < n_components; ++c) {
    if (below_[c] < kTrustedRest) below_[c] = sum_unlisted(component_in(c));
    rests_[component_of_lane_[c]] = below_[c];
  }
  if (catalogue_.subsets) std::fill(below_.begin(), below_.end(), 0);
  for (int k = n_informative_; k < list_.size; ++k) {
    for (int c = 0; c < lanes_; ++c) below_[c] += rows()[k][c];
  }
}

double Membership::sum_unlisted(const Predictive::Component& component) {
  double n_pooled = catalogue_.n_items - list_.size;
  if (n_pooled == 0) return 0;
  if (sorted_items_.empty()) {
    sorted_items_.assign(list_.begin(), list_.end());
    std::sort(sorted_items_.begin(), sorted_items_.end());
  }
  double rest = 0;
  for (const Scored& cell : component.cells) {
    if (std::binary_search(sorted_items_.begin(), sorted_items_.end(), cell.item)) continue;
    rest += cell.score;
    n_pooled -= 1;
  }
  return rest + n_pooled * component.pooled_weight;
}

double Membership::weigh_strict() {
  const double log_probability =
      scores_.weigh(rows(), {row_numbers_.data(), n_informative_}, below_.data(), shares_.data());
  for (int c = 0; c < count_of(component_of_lane_); ++c)
    chances_[component_of_lane_[c]] = scores_.share(c);
  return log_probability;
}

double Membership::log_tied_chance(const int lane, double rest) {
  double total = 0;
  for (int tie = count_of(tie_starts_) - 2; tie >= 0; --tie) {
    ratios_.clear();
    const double after = rest;
    for (int k = tie_starts_[tie]; k < tie_starts_[tie + 1]; ++k) {
      ratios_.push_back(rows()[k][lane] / after);
      rest += rows()[k][lane];
    }
    total += tie_chance_.log_chance(ratios_);
  }
  return total;
}

// The integrals are costly, so each lane first gets a bound: no stage of a tie has less mass left
// than what follows the tie. Lanes that are sure to be negligible get nothing more.
double Membership::weigh_tied() {
  const int n_components = count_of(component_of_lane_);
  log_scores_.resize(n_components);
  for (int c = 0; c < n_components; ++c) {
    LogProduct bound;
    double rest = below_[c];
    for (int tie = count_of(tie_starts_) - 2; tie >= 0; --tie) {
      const double inverse = 1 / rest;
      for (int k = tie_starts_[tie]; k < tie_starts_[tie + 1]; ++k) {
        bound.multiply(rows()[k][c] * inverse);
        rest += rows()[k][c];
      }
    }
    log_scores_[c] = std::log(shares_[c]) + bound.log() + log_tie_orders_;
  }

  constexpr double kNegligible = 28;
  const auto leader = static_cast<int>(std::max_element(log_scores_.begin(), log_scores_.end()) -
                                       log_scores_.begin());
  double log_total = -kInfinity;
  for (int offset = 0; offset < n_components; ++offset) {
    const int c = (leader + offset) % n_components;
    const bool matters = log_scores_[c] > log_total - kNegligible;
    log_scores_[c] = matters ? std::log(shares_[c]) + log_tied_chance(c, below_[c]) : -kInfinity;
    if (matters) log_total = log_sum_exp(log_total, log_scores_[c]);
  }
  for (int c = 0; c < n_components; ++c)
    chances_[component_of_lane_[c]] = std::exp(log_scores_[c] - log_total);
  return log_total;
}

}  // namespace dppl
