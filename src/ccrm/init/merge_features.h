#pragma once

#include "ccrm/init/expected_counts.h"

namespace dppl::ccrm {

// Merges features down to `rank`, each time the two whose merger changes the links' rates least.
Counts merge_features(const Counts& counts, const Graph& graph, int rank, const Job& job);

}  // namespace dppl::ccrm
