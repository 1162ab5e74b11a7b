#pragma once

#include <optional>
#include <vector>

#include "common/lists.h"
#include "common/parallel/job.h"
#include "mixture/comparisons/user_weights.h"
#include "mixture/covariates/cluster_likelihoods.h"
#include "mixture/posterior/predictive.h"

// Predictions for many lists. Matrices are stored by column, as in R.
namespace dppl::mixture {

struct Prediction {
  const Posterior& posterior;
  const Orderings& data;
  Covariates covariates;  // With a row per list.
  int threads;
  const Job& job;
  // Where the posterior's predictive is kept once it is built, for any later prediction.
  std::optional<Predictive>& predictive;

  // Each list's log posterior-predictive probability.
  void log_probabilities(double* by_list) const;

  // Lists by clusters, and last a new component.
  void cluster_probabilities(double* matrix) const;

  // Snapshots by lists: the log-likelihood under weights that are drawn, never averaged.
  void pointwise_log_likelihoods(double* matrix) const;

  std::vector<std::vector<Scored>> next_items(const std::vector<int>& candidates, int n) const;

  // Each list is a user.
  void draw_user_weights(const std::vector<int>& items, const UserDrawVisitor& visit_user) const;

  LikelihoodUpdate cluster_likelihoods() const;
};

}  // namespace dppl::mixture
