#pragma once

#include "mixture/sampler/chain.h"

// The schedule of a chain's warm-up.
namespace dppl::mixture {

// From the chain's members, or from one component if it has none, to a good partition.
void start_chain(Chain& chain);

// A sweep, with whatever search or tuning is due. Returns the log-likelihood.
double warmup_sweep(Chain& chain);

}  // namespace dppl::mixture
