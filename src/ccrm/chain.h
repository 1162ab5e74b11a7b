#pragma once

#include <cstdint>
#include <vector>

#include "ccrm/counts.h"
#include "ccrm/model.h"
#include "ccrm/side.h"
#include "common/lists.h"
#include "common/parallel/job.h"

namespace dppl::ccrm {

// Who has what. Every item has a user.
struct Links {
  Lists lists;
  int n_items;
};

// Where a chain works, and how it can be stopped.
struct Workshop {
  const Settings& settings;
  int threads;
  const Job& job;
};

// One Markov chain. The shapes in `parameters` are empty without compounding.
struct Chain {
  // Rows without a level get random weights that suit their number of links.
  Chain(const Links& links_, const Workshop& workshop_, Parameters parameters_,
        const WeightsView& weights, const Levels& levels, std::uint64_t seed);

  const Links& links;
  Workshop workshop;
  Parameters parameters;
  Side users;
  Side items;
  std::vector<Outbox> outboxes;  // By worker.
  Rng rng;

  // From the last sweep: each feature's count, and the log-likelihood that the sweep started at.
  std::vector<double> feature_count;
  double log_likelihood = 0;
  double total_rate = 0;  // Over all users and the items seen.

  int rank() const { return items.rank; }
  Weights weights() const;
  Levels levels() const { return {users.level, items.level}; }

  // Starts to average the weights, with their conditional means in place of the draws.
  void start_mean();
  Weights finish_mean(int n_sweeps);

  // Roughly in nanoseconds, but counted, so that a seed fixes it.
  double sweep_cost() const;
};

// A chain at the given rank that knows only each row's number of links.
Chain random_chain(const Links& links, const Workshop& workshop, int rank, std::uint64_t seed);

}  // namespace dppl::ccrm
