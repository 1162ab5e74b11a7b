#include "mixture/posterior/membership.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace dppl::mixture {

Membership::Membership(const Predictive& predictive, const PlackettLuce& model)
    : predictive_(predictive),
      model_(model),
      log_probabilities_(predictive.n_snapshots()),
      probabilities_(predictive.components.size()),
      rests_(predictive.components.size()),
      column_of_component_(predictive.components.size(), -1) {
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
  // A last tie with nothing else on offer is certain. It only adds to the mass that is left.
  n_informative_ =
      model_.n_offered(list) > list.size ? list.size : start_of_last_tie(tied, list.size);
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

void Membership::tilt(const int snapshot, const std::vector<double>& factors) {
  const int first = predictive_.first_component[snapshot];
  const int end = predictive_.first_component[snapshot + 1];
  double total = 0;
  for (int g = first; g < end; ++g)
    total += probabilities_[g] *= floored(factors[predictive_.components[g].cluster]);
  for (int g = first; g < end; ++g) probabilities_[g] /= total;
  log_probabilities_[snapshot] += std::log(total);
}

// Among many components, most have no cell for any of the items. They are left out if together they
// could not change the probability's last digit.
double Membership::score_snapshot(const int snapshot) {
  constexpr int kFewComponents = 16;
  constexpr double kBelowRounding = 40;
  const int first = predictive_.first_component[snapshot];
  const int end = predictive_.first_component[snapshot + 1];
  const double pooled = heaviest_pooled_[snapshot];
  if (end - first > kFewComponents && model_.n_offered(list_) == model_.n_items &&
      list_.size * pooled < 0.5) {
    choose_components_with_cells(first, end);
    if (2 * count_of(component_of_column_) < end - first) {
      const double log_probability = log_prob(end);
      const double max_left_out = log_tie_orders_ + n_informative_ * std::log(2 * pooled);
      if (max_left_out < log_probability - kBelowRounding) return log_probability;
    }
  }
  component_of_column_.resize(end - first);
  std::iota(component_of_column_.begin(), component_of_column_.end(), first);
  return log_prob(end);
}

// And the last, a new component.
void Membership::choose_components_with_cells(const int first, const int end) {
  std::fill(probabilities_.begin() + first, probabilities_.begin() + end, 0);
  std::fill(column_of_component_.begin() + first, column_of_component_.begin() + end, -1);
  component_of_column_.assign(1, end - 1);
  for (const auto& entries : unread_) {
    for (const Predictive::Entry& entry : entries) {
      if (entry.component >= end) break;
      if (std::exchange(column_of_component_[entry.component], 0) >= 0) continue;
      component_of_column_.push_back(entry.component);
    }
  }
}

double Membership::log_prob(const int end) {
  gather(end);
  return log_tie_orders_ > 0 ? log_prob_tied() : log_prob_strict();
}

void Membership::gather(const int end) {
  const int n_components = count_of(component_of_column_);
  width_ = padded_width(n_components);
  pooled_.assign(width_, kMinWeight);
  shares_.assign(width_, 0);
  ones_.resize(width_, 1);
  below_.resize(width_);
  for (int c = 0; c < n_components; ++c) {
    column_of_component_[component_of_column_[c]] = c;
    pooled_[c] = component_in(c).pooled_weight;
    shares_[c] = component_in(c).share;
  }
  repeat_row(pooled_, list_.size, weights_);
  for (int k = 0; k < list_.size; ++k) {
    double* const row = &weights_[static_cast<std::size_t>(k) * width_];
    const Predictive::Entry* entry = unread_[k].first;
    for (; entry != unread_[k].last && entry->component < end; ++entry) {
      row[column_of_component_[entry->component]] = entry->weight;
    }
    read_to_[k] = entry;
  }

  subtract_rows(rows(), {row_numbers_.data(), list_.size}, ones_.data(), below_.data());
  constexpr double kTrustedRest = 1e-6;
  for (int c = 0; c < n_components; ++c) {
    if (below_[c] < kTrustedRest) below_[c] = sum_unlisted(component_in(c));
    rests_[component_of_column_[c]] = below_[c];
  }
  if (model_.n_offered(list_) == list_.size) std::fill(below_.begin(), below_.end(), 0);
  for (int k = n_informative_; k < list_.size; ++k) {
    for (int c = 0; c < width_; ++c) below_[c] += rows()[k][c];
  }
}

double Membership::sum_unlisted(const PredictiveComponent& component) {
  double n_pooled = model_.n_items - list_.size;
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

double Membership::log_prob_strict() {
  const double log_probability = scores_.log_prob(rows(), {row_numbers_.data(), n_informative_},
                                                  below_.data(), shares_.data());
  for (int c = 0; c < count_of(component_of_column_); ++c)
    probabilities_[component_of_column_[c]] = scores_.share(c);
  return log_probability;
}

// The integrals are costly, so columns whose bound shows them to be negligible are skipped.
double Membership::log_prob_tied() {
  const int n_components = count_of(component_of_column_);
  log_scores_.resize(n_components);
  for (int c = 0; c < n_components; ++c) {
    const double log_bound = TieProbability::log_bound(rows(), c, tie_starts_, below_[c]);
    log_scores_[c] = std::log(shares_[c]) + log_bound + log_tie_orders_;
  }

  constexpr double kNegligible = 28;
  const auto leader = static_cast<int>(std::max_element(log_scores_.begin(), log_scores_.end()) -
                                       log_scores_.begin());
  double log_total = -kInfinity;
  for (int offset = 0; offset < n_components; ++offset) {
    const int c = (leader + offset) % n_components;
    const bool matters = log_scores_[c] > log_total - kNegligible;
    log_scores_[c] = matters ? std::log(shares_[c]) +
                                   tie_probability_.log_prob(rows(), c, tie_starts_, below_[c])
                             : -kInfinity;
    if (matters) log_total = log_sum_exp(log_total, log_scores_[c]);
  }
  for (int c = 0; c < n_components; ++c)
    probabilities_[component_of_column_[c]] = std::exp(log_scores_[c] - log_total);
  return log_total;
}

}  // namespace dppl::mixture
