#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/job.h"
#include "common/sweep_batch.h"
#include "mixture/model/snapshot.h"
#include "mixture/sampler/chain.h"

namespace dppl::mixture {

// A chain at rest, in the caller's numbers of users and items.
struct StoredChain {
  Snapshot snapshot;       // Without components, the chain first searches for a start.
  std::vector<int> label;  // Empty, or where that search starts.
  std::vector<int> order;
  double beta_step = 1;
  int n_warmup = 0;
};

struct ChainOutput {
  // By kept sweep.
  std::vector<double> log_likelihood;
  std::vector<int> n_components;
  std::vector<double> alpha;
  std::vector<double> beta;

  std::vector<std::vector<int>> labels;
  std::vector<Snapshot> snapshots;
  StoredChain end;
  bool stores_end = false;  // Does the end's snapshot follow those in `snapshots`?
  double sweep_cost = 0;    // Roughly in nanoseconds, but counted, so that a seed fixes it.
};

// Runs each chain from its seed, and counts each sweep as a step of the job.
std::vector<ChainOutput> run_chains(const Data& data, const Settings& settings,
                                    std::vector<StoredChain> chains,
                                    const std::vector<std::uint64_t>& seeds,
                                    const SweepBatch& batch, int threads, Job& job);

// The first component's weights, as shares of its total, after each of `n_sweeps` sweeps: a column
// for each of the caller's items. Fits store no weights, so this is how tests see the samplers'.
std::vector<double> trace_weights(const Data& data, const Settings& settings, double beta,
                                  std::uint64_t seed, int n_sweeps);

}  // namespace dppl::mixture
