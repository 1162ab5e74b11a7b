#pragma once

#include <cstdint>
#include <vector>

#include "ccrm/model/chain.h"
#include "common/sweep_batch.h"

namespace dppl::ccrm {

// A chain between batches. If `parameters.interest` is empty, it has yet to search for a start.
template <typename StoredWeights>
struct StoredChainIn {
  Parameters parameters;
  BaseWeights bases;
  StoredWeights weights;
  StoredWeights mean;  // Over all kept sweeps. Empty before the first.
};

struct ChainOutput {
  // Traces, at each kept sweep's start: drawing the counts gives the likelihood there at no cost.
  std::vector<double> log_likelihood;
  std::vector<double> alpha;
  std::vector<double> sigma;
  std::vector<double> scale;

  std::vector<Parameters> parameters;
  std::vector<Weights> snapshots;
  StoredChainIn<Weights> end;
  double sweep_cost = 0;
};

// Runs each chain from its seed, and counts each sweep as a step of the job.
std::vector<ChainOutput> run_chains(const Links& links, const Settings& settings,
                                    const std::vector<StoredChainIn<WeightsView>>& chains,
                                    const std::vector<std::uint64_t>& seeds,
                                    const SweepBatch& batch, int threads, Job& job);

}  // namespace dppl::ccrm
