#pragma once

#include <cstdint>
#include <vector>

#include "mixture/comparisons/component_draws.h"

namespace dppl::mixture {

// By item and rank: where the complete ranking of a user from the population puts each item. It is
// summed exactly over a few items without personal weights, and simulated otherwise.
std::vector<double> rank_probabilities(const ComponentDraws& draws, const Population& population,
                                       std::uint64_t seed, const ExecutionContext& context);

}  // namespace dppl::mixture
