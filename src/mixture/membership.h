#pragma once

#include <vector>

#include "mixture/lanes.h"
#include "mixture/predictive.h"
#include "mixture/tie_chance.h"

namespace dppl {

// One list under a predictive mixture: its probability, and which component it came from.
class Membership {
 public:
  Membership(const Predictive& predictive, bool subsets);

  void score(List list, const char* tied);

  // By snapshot: the list's log probability.
  const std::vector<double>& log_probabilities() const { return log_probabilities_; }
  // By component: its chance given the list. These sum to 1 in each snapshot.
  const std::vector<double>& chances() const { return chances_; }
  // By component with a chance: the mass of the items outside the list. Accurate even when tiny.
  const std::vector<double>& rests() const { return rests_; }

 private:
  double score_snapshot(int snapshot);
  void choose_components_with_cells(int first, int end);
  double weigh(int end);
  void gather(int end);
  double sum_unlisted(const Predictive::Component& component);
  double weigh_strict();
  double weigh_tied();
  double log_tied_chance(int lane, double rest);
  const Predictive::Component& component_in(const int lane) const {
    return predictive_.components[component_of_lane_[lane]];
  }
  LaneRows rows() const { return {weights_.data(), lanes_}; }

  const Predictive& predictive_;
  Catalogue catalogue_;
  std::vector<double> heaviest_pooled_;  // By snapshot, over its clusters.
  std::vector<double> log_probabilities_;
  std::vector<double> chances_;
  std::vector<double> rests_;

  // The list in hand.
  List list_{};
  int n_informative_ = 0;
  std::vector<int> tie_starts_;  // Of the informative ties, and their end.
  double log_tie_orders_ = 0;
  std::vector<int> sorted_items_;
  std::vector<int> row_numbers_;
  std::vector<SparseRows<Predictive::Entry>::Range<const Predictive::Entry*>> unread_;
  std::vector<const Predictive::Entry*>
      read_to_;  // The end of each item's entries in the snapshot.

  // The snapshot in hand.
  std::vector<int> component_of_lane_;
  std::vector<int> lane_of_component_;
  int lanes_ = 0;
  LaneValues weights_;
  std::vector<double> pooled_;
  std::vector<double> shares_;
  std::vector<double> ones_;
  std::vector<double> below_;  // The mass that follows the informative entries.
  std::vector<double> log_scores_;
  std::vector<double> ratios_;
  LaneScores scores_;
  TieChance tie_chance_;
};

}  // namespace dppl
