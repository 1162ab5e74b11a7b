#pragma once

#include <vector>

#include "mixture/sampler/chain.h"

// The sampler of Gaudel and Clemencon (2011), for top lists without ties.
namespace dppl::mixture {

// Algorithm 1's start: random labels, and weights from the prior. If the chain has labels, or has
// yet to learn the prior's beta, the weights are fitted to the labels instead.
void start_paper_chain(Chain& chain);

// Unlike the default sampler, this one keeps weights between sweeps. These two Gibbs steps convert
// from counts and exposures, which is how a chain is stored, and back.
void resume_paper_chain(Chain& chain);
void pause_paper_chain(Chain& chain);

// One pass of Algorithm 1. Returns the log-likelihood under the mixture.
double paper_sweep(Chain& chain);

}  // namespace dppl::mixture
