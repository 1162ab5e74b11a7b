#pragma once

#include <cstdint>
#include <vector>

#include "mixture/batch.h"
#include "mixture/model/settings.h"
#include "mixture/panel/data.h"

namespace dppl::mixture::panel {

// Runs each chain from its seed.
std::vector<ChainOutput> run_chains(const Data& data, const Settings& settings,
                                    std::vector<StoredChain> chains,
                                    const std::vector<std::uint64_t>& seeds, const Batch& batch,
                                    int threads, Job& job);

}  // namespace dppl::mixture::panel
