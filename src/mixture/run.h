#pragma once

#include <cstdint>
#include <vector>

#include "mixture/batch.h"
#include "mixture/sampler/chain.h"

namespace dppl::mixture {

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
