#pragma once

#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/ranking/blend.h"

namespace dppl::hybrid {

// For each item that was `shown` for a query, in their order: up to n of that user's own items, by
// what they add to its retrieval score. There are none if the blend ranks by popularity alone. The
// reason for a re-order is the item itself.
RankedLists find_reasons(const Signals& signals, const Blend& blend, const Events& events,
                         const std::vector<Query>& queries, const Lists& shown, int n,
                         const ExecutionContext& context);

}  // namespace dppl::hybrid
