#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/job.h"
#include "common/sweep_batch.h"
#include "mixture/model/labels.h"
#include "mixture/model/sketch.h"
#include "mixture/model/snapshot.h"
#include "mixture/sampler/chain.h"

namespace dppl::mixture {

// A chain at rest, in the caller's numbers of users and items.
struct StoredChain {
  Snapshot snapshot;  // Without components, the chain first searches for a start.
  Labels labels;      // Empty, or where that search starts.
  std::vector<int> order;
  Tuning tuning;
};

struct Batch : SweepBatch {
  int sketch_stride = 1;
};

struct ChainOutput {
  // By kept sweep.
  std::vector<double> log_likelihood;
  std::vector<int> n_components;
  std::vector<double> alpha;
  std::vector<double> beta;

  // The stored draws, but for the last sweep's, which are those of the end.
  std::vector<Labels> labels;
  std::vector<Sketch> sketches;
  std::vector<Snapshot> snapshots;
  StoredChain end;
  Sketch end_sketch;

  double sweep_cost = 0;  // Roughly in nanoseconds, but counted, so that a seed fixes it.
};

// Runs each chain from its seed, and counts each sweep as a step of the job.
std::vector<ChainOutput> run_chains(const Data& data, const Settings& settings,
                                    std::vector<StoredChain> chains,
                                    const std::vector<std::uint64_t>& seeds, const Batch& batch,
                                    int threads, Job& job);

// The first component's weights, as shares of its total, after each of `n_sweeps` sweeps: a column
// for each of the caller's items. Fits store no weights, so this is how tests see the samplers'.
std::vector<double> trace_weights(const Data& data, const Settings& settings, double beta,
                                  std::uint64_t seed, int n_sweeps);

}  // namespace dppl::mixture
