#pragma once

#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/ranking/blend.h"

namespace dppl::hybrid {

struct LearnedBlend {
  Blend blend;
  // Each history's best items, by coefficients that were fitted without it.
  RankedLists best;
};

// Learns from `histories`, none empty, and the `targets` that followed them, which the signals have
// not seen. Targets that the signals do not know are ignored.
LearnedBlend learn_blend(const Signals& signals, const Lists& histories, const Lists& targets,
                         int shortlist_size, int n_best, const ExecutionContext& context);

}  // namespace dppl::hybrid
