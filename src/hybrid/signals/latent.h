#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/signals/baskets.h"

namespace dppl::hybrid {

// Fits non-negative features by EM: a user has an item at the Poisson rate sum_k gamma_k w_k.
// Returns a row of round_up(rank) numbers per item. The dot product of two rows is a lift: how many
// times likelier than usual one item is, given the feature that accounts for the other.
std::vector<float> fit_latent(const Baskets& baskets, int rank, std::uint64_t seed,
                              const ExecutionContext& context);

}  // namespace dppl::hybrid
