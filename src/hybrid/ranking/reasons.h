#pragma once

#include "hybrid/ranking/blend.h"

namespace dppl::hybrid {

// For each item of `shown`, in its order: up to n of that user's own items, by what they add to its
// retrieval score. There are none if the blend ranks by popularity alone.
RankedLists find_reasons(const Signals& signals, const Blend& blend, const Lists& histories,
                         const Lists& shown, int n, const ExecutionContext& context);

}  // namespace dppl::hybrid
