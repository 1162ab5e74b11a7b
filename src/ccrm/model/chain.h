#pragma once

#include <cstdint>
#include <vector>

#include "ccrm/model/links.h"
#include "ccrm/model/parameters.h"
#include "ccrm/model/side.h"
#include "ccrm/model/weights.h"
#include "common/parallel/execution_context.h"
#include "common/random/rng.h"

namespace dppl::ccrm {

// The counts that one thread has drawn for the items: for each block of items, a cell per count.
using CountBuffer = std::vector<std::vector<std::uint16_t>>;

// The state of one Markov chain. The shapes in `parameters` are empty without compounding.
struct Chain {
  // Rows without a base weight get one that suits their number of links, and so do their weights
  // if they have none.
  Chain(const Links& links_, const Settings& settings_, const ExecutionContext& context_,
        Parameters parameters_, const WeightsView& weights, const BaseWeights& bases,
        std::uint64_t seed);

  const Links& links;
  const Settings& settings;
  ExecutionContext context;
  Parameters parameters;
  Side users;
  Side items;
  std::vector<CountBuffer> count_buffers;  // By thread.
  Rng rng;
  int n_sweeps = 0;  // In this batch.

  // From the last sweep: each feature's count, and the log-likelihood that the sweep started at.
  std::vector<double> feature_count;
  double log_likelihood = 0;
  std::vector<double> feature_rate;  // Over all users and the items seen.

  int rank() const { return items.rank; }
  double n_rows() const { return users.n_rows + static_cast<double>(items.n_rows); }
  double total_rate() const;
  Weights weights() const;
  BaseWeights bases() const { return {users.base, items.base}; }

  RowPrior item_prior() const;
  // The prior of each feature's total interest.
  LogNormal interest_prior() const;
  // What the items that nobody has add to the log-likelihood, with alpha integrated out.
  double log_unseen(double psi) const;

  // Of a sweep's Gibbs steps, roughly in nanoseconds. It is computed, so that a seed fixes it.
  double gibbs_cost() const;
};

}  // namespace dppl::ccrm
