#pragma once

#include <vector>

#include "hybrid/retrieval/retriever.h"

namespace dppl::hybrid {

// For each of `items`, its n most similar neighbours by Relation::kTogether. The similarity is the
// pair's count over the geometric mean of the two items' counts of all pairs, so from 0 to 1 and
// nearly symmetric. `n_users` is by item.
RankedLists similar_items(const Signals& signals, const double* n_users,
                          const std::vector<int>& items, int n);

}  // namespace dppl::hybrid
