#pragma once

#include <vector>

#include "mixture/plackett_luce/likelihood.h"
#include "mixture/plackett_luce/tie_probability.h"
#include "mixture/posterior/predictive.h"

namespace dppl::mixture {

// One list under a predictive mixture: its probability, and which component it came from.
class Membership {
 public:
  Membership(const Predictive& predictive, const PlackettLuce& model);

  void score(List list, const char* tied);

  // Follows score(). Multiplies the snapshot's prior shares by a factor for each cluster.
  void tilt(int snapshot, const std::vector<double>& factors);

  // By snapshot: the list's log probability.
  const std::vector<double>& log_probabilities() const { return log_probabilities_; }
  // By component: its probability given the list. These sum to 1 in each snapshot.
  const std::vector<double>& probabilities() const { return probabilities_; }
  // By component with a probability: the mass of the items outside the list. Accurate even when
  // tiny.
  const std::vector<double>& rests() const { return rests_; }

 private:
  double score_snapshot(int snapshot);
  void choose_components_with_cells(int first, int end);
  double log_prob(int end);
  void gather(int end);
  double sum_unlisted(const PredictiveComponent& component);
  double log_prob_strict();
  double log_prob_tied();

  const PredictiveComponent& component_in(const int column) const {
    return predictive_.components[component_of_column_[column]];
  }
  WeightRows rows() const { return {weights_.data(), width_}; }

  const Predictive& predictive_;
  PlackettLuce model_;
  std::vector<double> heaviest_pooled_;  // By snapshot, over its components.
  std::vector<double> log_probabilities_;
  std::vector<double> probabilities_;
  std::vector<double> rests_;

  // The list being scored.
  List list_{};
  int n_informative_ = 0;
  std::vector<int> tie_starts_;  // Of the informative ties, and their end.
  double log_tie_orders_ = 0;
  std::vector<int> sorted_items_;
  std::vector<int> row_numbers_;
  std::vector<SparseRows<Predictive::Entry>::Range<const Predictive::Entry*>> unread_;
  std::vector<const Predictive::Entry*>
      read_to_;  // The end of each item's entries in the snapshot.

  // The snapshot being scored.
  std::vector<int> component_of_column_;
  std::vector<int> column_of_component_;
  int width_ = 0;
  WeightArray weights_;
  std::vector<double> pooled_;
  std::vector<double> shares_;
  std::vector<double> ones_;
  std::vector<double> below_;  // The mass that follows the informative entries.
  std::vector<double> log_scores_;

  ComponentScores scores_;
  TieProbability tie_probability_;
};

}  // namespace dppl::mixture
