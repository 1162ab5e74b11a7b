#pragma once

#include <vector>

#include "mixture/model/weight_table.h"
#include "mixture/sampler/chain.h"

namespace dppl::mixture {

// Metropolis-Hastings moves, given the weights, for users with common lists: a random user starts
// a component, or the user of a singleton joins another. `table` has a column for each component.
// New components are added to it, and emptied ones stay.
void try_births_and_deaths(Chain& chain, WeightTable& table);

}  // namespace dppl::mixture
