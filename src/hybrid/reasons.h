#pragma once

#include "hybrid/learn.h"

namespace dppl::hybrid {

// For each item of `shown`, in its order: up to n of that user's own items, by what they add to its
// weight in the first pass. There are none if the blend ranks by popularity alone.
Rankings find_reasons(const Signals& signals, const Blend& blend, const Lists& histories,
                      const Lists& shown, int n, const ExecutionContext& work);

}  // namespace dppl::hybrid
