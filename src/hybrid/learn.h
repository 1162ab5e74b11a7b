#pragma once

#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/blend.h"

namespace dppl::hybrid {

using Rankings = std::vector<std::vector<Scored>>;

struct LearnedBlend {
  Blend blend;
  // Each history's best items, by weights that were fitted without it.
  Rankings best;
};

// Learns from `histories`, none empty, and the `futures` that followed them, which the signals have
// not seen. A future's items past the signals' last are ignored.
LearnedBlend learn_blend(const Signals& signals, const Lists& histories, const Lists& futures,
                         int shortlist_size, int n_best, const ExecutionContext& work);

Rankings best_by_ridge(const Signals& signals, const Lists& histories, int n,
                       const ExecutionContext& work);

}  // namespace dppl::hybrid
