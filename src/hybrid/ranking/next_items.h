#pragma once

#include <vector>

#include "hybrid/ranking/blend.h"

namespace dppl::hybrid {

// For each history, the n `candidates` that are likeliest to come next, with their probabilities.
// The candidates are in rising order.
RankedLists next_items(const Signals& signals, const Blend& blend, const Lists& histories,
                       const std::vector<int>& candidates, int n, const ExecutionContext& context);

}  // namespace dppl::hybrid
