#pragma once

#include <vector>

#include "common/lists.h"
#include "common/parallel/job.h"
#include "mixture/posterior/predictive.h"

// Predictions for many lists. Matrices are stored by column, as in R.
namespace dppl::mixture {

struct Prediction {
  const Posterior& posterior;
  const Orderings& data;
  int threads;
  const Job& job;

  // Each list's log posterior-predictive probability.
  void log_probabilities(double* by_list) const;

  // Lists by clusters, and last a new component.
  void cluster_probabilities(double* matrix) const;

  // Snapshots by lists: the log-likelihood under weights that are drawn, never averaged.
  void pointwise_log_likelihoods(double* matrix) const;

  std::vector<std::vector<Scored>> next_items(const std::vector<int>& candidates, int n) const;
};

}  // namespace dppl::mixture
