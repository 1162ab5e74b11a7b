#pragma once

#include "ccrm/model/chain.h"

namespace dppl::ccrm {

// A Hamiltonian move of all factors, their shapes and the interest, with the counts summed out. The
// counts pin the weights, so Gibbs steps crawl where the links say little of how features overlap.
void move_factors(Chain& chain);

// In the units of a sweep's cost.
double trajectory_cost(const Chain& chain);

}  // namespace dppl::ccrm
