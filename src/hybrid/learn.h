#pragma once

#include <vector>

#include "hybrid/blend.h"
#include "hybrid/work.h"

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
                         int shortlist_size, int n_best, const Work& work);

Rankings best_by_ridge(const Signals& signals, const Lists& histories, int n, const Work& work);

}  // namespace dppl::hybrid
