#pragma once

#include "ccrm/init/expected_counts.h"

namespace dppl::ccrm {

// Splits every feature in two, along the first axis of a correspondence analysis of its counts.
Counts split_features(const Counts& counts, const Graph& graph, int n_iterations,
                      const ExecutionContext& context);

}  // namespace dppl::ccrm
