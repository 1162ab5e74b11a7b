#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/signals/events.h"

namespace dppl::hybrid {

// The parameters of a sequence model of `items`, which are in rising order. If `start` holds
// parameters, they are refined in a short run. No user has an item twice.
std::vector<float> fit_sequence(const Events& events, const std::vector<int>& items,
                                std::vector<float> start, std::uint64_t seed,
                                const ExecutionContext& context);

}  // namespace dppl::hybrid
