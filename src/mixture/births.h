#pragma once

#include <vector>

#include "mixture/chain.h"
#include "mixture/weight_table.h"

namespace dppl {

// Metropolis-Hastings moves, given the weights, for users with common lists: a random user founds
// a cluster, or a lone user joins another. `table` holds every cluster, in the given order.
// Newborn clusters are added to both, and dead ones stay, without users.
void try_births_and_deaths(Chain& chain, WeightTable& table, std::vector<int>& cluster_of_lane);

}  // namespace dppl
