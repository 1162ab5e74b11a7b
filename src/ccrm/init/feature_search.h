#pragma once

#include "ccrm/init/expected_counts.h"

namespace dppl::ccrm {

// The best features found so far on one graph, and the moves that change them. It starts at rank 1.
class FeatureSearch {
 public:
  FeatureSearch(Graph graph, const ExecutionContext& context);

  const Graph& graph() const { return graph_; }
  const Counts& counts() const { return counts_; }
  // For each user, the log-likelihood of the pairs that the graph holds out.
  const Eigen::ArrayXd& scores() const { return scores_; }
  int rank() const { return counts_.rank(); }

  // Splits every feature, and merges back to `rank`, so the splits that gain most are kept.
  void grow_to(int rank);
  void merge_to(int rank);
  // Grows and merges back to the same rank. Keeps the result, and says so, if it scores higher.
  bool try_regrouping();

 private:
  void refine_and_score();

  Graph graph_;
  int n_iterations_;
  ExecutionContext context_;
  Counts counts_;
  Eigen::ArrayXd scores_;
};

// The rank to grow to from this one.
constexpr int next_rank(const int rank) { return rank < 4 ? 2 * rank : rank + rank / 2; }

}  // namespace dppl::ccrm
