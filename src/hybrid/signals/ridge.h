#pragma once

#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/signals/baskets.h"

namespace dppl::hybrid {

// Regresses owning each of the first `size` items on owning the others, with a ridge penalty
// (EASE, Steck 2019). Row l holds l's coefficient in each regression, and has round_up(size)
// columns. No user has an item twice.
std::vector<float> fit_ridge(const Baskets& baskets, int size, double penalty,
                             const ExecutionContext& context);

}  // namespace dppl::hybrid
