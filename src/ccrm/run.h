#pragma once

#include <cstdint>
#include <vector>

#include "ccrm/model/chain.h"
#include "common/sweep_batch.h"

namespace dppl::ccrm {

// A chain between batches.
template <typename StoredWeights>
struct StoredChainIn {
  Parameters parameters;
  BaseWeights bases;
  StoredWeights weights;
  MomentsIn<StoredWeights> moments;  // Empty before the first kept sweep.
};

// A stored draw of all that is small.
struct SmallDraw {
  Parameters parameters;
  std::vector<double> share;  // Each feature's, of all rates.
};

struct ChainOutput {
  // Traces, at each kept sweep's start: drawing the counts gives the likelihood there at no cost.
  std::vector<double> log_likelihood;
  std::vector<double> alpha;
  std::vector<double> sigma;
  std::vector<double> scale;

  std::vector<SmallDraw> draws;
  std::vector<Weights> snapshots;
  SmallDraw last_draw;
  StoredChainIn<Weights> end;
  double sweep_cost = 0;
};

// Runs each chain from its seed, and counts each sweep as a step of the job.
std::vector<ChainOutput> run_chains(const Links& links, const Settings& settings,
                                    const std::vector<StoredChainIn<WeightsView>>& chains,
                                    const std::vector<std::uint64_t>& seeds,
                                    const SweepBatch& batch, int threads, Job& job);

}  // namespace dppl::ccrm
