#pragma once

#include <vector>

#include "common/lists.h"

namespace dppl::mixture {

// For subset rankings: the sets of items that lists connect, each named by one of its items.
// Nothing is known of how items of different sets compare. A list that is one tie compares nothing,
// unless it is a drawn pair.
std::vector<int> compared_sets(const Orderings& orderings);

}  // namespace dppl::mixture
