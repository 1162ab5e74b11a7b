#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "common/parallel/execution_context.h"
#include "mixture/covariates/cluster_likelihoods.h"

// A multinomial logistic regression of the users' clusters on their covariates. It is the second of
// two steps (Bakk and Kuha 2018): the lists alone give the posterior of the weights, and the
// coefficients are drawn given each draw of those. So covariates can never create a cluster.
namespace dppl::mixture {

struct Design {
  const double* values;        // Row after row. The first column is constant.
  std::vector<int> term;       // By column: the term whose prior scale it shares, or -1.
  std::vector<double> counts;  // By row: its users.
};

struct RegressionPlan {
  int n_clusters;
  int n_chains;
  int snapshots_per_chain;
  int draws_per_snapshot;
  std::uint64_t seed;
};

struct RegressionDraws {
  std::vector<double> coefficients;  // By draw, cluster and column.
  std::vector<double> shares;        // By draw and cluster: those of its snapshot.
  std::vector<double>
      probabilities;  // By row and cluster: of membership, given lists and covariates.
};

// Draws the coefficients given each snapshot, with the users' labels summed out. `make_update` is
// called once per chain.
RegressionDraws regress_membership(const Design& design, const RegressionPlan& plan,
                                   const std::function<LikelihoodUpdate()>& make_update,
                                   const ExecutionContext& context);

// Some adjacent columns, and the values that they are set to in turn.
struct Variable {
  int first_column;
  int n_columns;
  std::vector<double> levels;  // By level and column.
};

// By level of each variable, cluster and draw: the users' mean probability of being in the cluster,
// had they all that level.
std::vector<double> adjusted_shares(const Design& design, const std::vector<Variable>& variables,
                                    const RegressionDraws& draws, int n_clusters,
                                    const ExecutionContext& context);

}  // namespace dppl::mixture
