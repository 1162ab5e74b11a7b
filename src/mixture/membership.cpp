#include "mixture/membership.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dppl {

Membership::Membership(const Predictive& predictive, const bool subsets)
    : predictive_(predictive),
      catalogue_{predictive.n_items, subsets},
      log_probabilities_(predictive.n_snapshots()),
      chances_(predictive.components.size()),
      rests_(predictive.components.size()) {}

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
  unread_.clear();
  for (const int item : list) unread_.push_back(predictive_.row(item));

  for (int s = 0; s < predictive_.n_snapshots(); ++s) {
    const int first = predictive_.first_component[s];
    const int n = predictive_.first_component[s + 1] - first;
    gather(first, n);
    log_probabilities_[s] = log_tie_orders_ > 0 ? weigh_tied(first, n) : weigh_strict(first, n);
  }
}

void Membership::gather(const int first, const int n_components) {
  lanes_ = padded_lanes(n_components);
  pooled_.assign(lanes_, kLeastWeight);
  shares_.assign(lanes_, 0);
  ones_.resize(lanes_, 1);
  below_.resize(lanes_);
  for (int c = 0; c < n_components; ++c) {
    pooled_[c] = predictive_.components[first + c].pooled_weight;
    shares_[c] = predictive_.components[first + c].share;
  }
  repeat_row(pooled_, list_.size, weights_);
  for (int k = 0; k < list_.size; ++k) {
    double* const row = &weights_[static_cast<std::size_t>(k) * lanes_];
    const Predictive::Entry* entry = unread_[k].first;
    for (; entry != unread_[k].last && entry->component < first + n_components; ++entry) {
      row[entry->component - first] = entry->weight;
    }
    unread_[k].first = entry;
  }

  subtract_rows(rows(), {row_numbers_.data(), list_.size}, ones_.data(), below_.data());
  constexpr double kTrustedRest = 1e-6;
  for (int c = 0; c < n_components; ++c) {
    if (below_[c] < kTrustedRest) below_[c] = sum_unlisted(predictive_.components[first + c]);
    rests_[first + c] = below_[c];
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

double Membership::weigh_strict(const int first, const int n_components) {
  const double log_probability =
      scores_.weigh(rows(), {row_numbers_.data(), n_informative_}, below_.data(), shares_.data());
  for (int c = 0; c < n_components; ++c) chances_[first + c] = scores_.share(c);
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
double Membership::weigh_tied(const int first, const int n_components) {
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
  for (int c = 0; c < n_components; ++c) chances_[first + c] = std::exp(log_scores_[c] - log_total);
  return log_total;
}

}  // namespace dppl
