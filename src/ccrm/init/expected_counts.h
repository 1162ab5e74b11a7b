#pragma once

#include <cmath>

#include <Eigen/Core>

#include "ccrm/init/graph.h"
#include "ccrm/model/weights.h"
#include "common/parallel/execution_context.h"

// A deterministic stand-in for the sampler, which the search uses. It holds each row's expected
// count of each feature, and updates those as EM would.
namespace dppl::ccrm {

// Features by users and features by items. A feature has about the same total in both.
struct Counts {
  Eigen::MatrixXf users;
  Eigen::MatrixXf items;
  float prior_scale;

  int rank() const { return static_cast<int>(items.rows()); }
  // A row is shrunk towards the features' shares of all counts, as if by this many more counts.
  float prior_count() const { return prior_scale * std::sqrt(static_cast<float>(rank())); }
};

// Counts at rank 1, from the degrees.
Counts degree_counts(const Graph& graph);

// Adds rows of zeros, for vector code.
Eigen::MatrixXf padded(const Eigen::MatrixXf& matrix);

// The counts, shrunk by `shrinkage` times their prior count.
Weights weights_from(const Counts& counts, float shrinkage = 1);

// Updates the users and the items in turn. Each link is shared out by its rows' other links, as in
// collapsed variational Bayes, so that it does not confirm itself. Returns the log-likelihood.
double refine(Counts& counts, const Graph& graph, int n_iterations,
              const ExecutionContext& context);

// For each user, the log-likelihood of the pairs that the graph holds out.
Eigen::ArrayXd held_out_scores(const Weights& weights, const Graph& graph);

}  // namespace dppl::ccrm
