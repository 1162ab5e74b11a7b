#pragma once

#include "mixture/sampler/chain.h"

namespace dppl::mixture {

// A finite mixture has sharp local modes. This runs EM on the common lists, from random starts and
// from the best mode so far with one component moved, and takes the chain to the best that it
// finds.
void search_modes(Chain& chain);

// Takes the chain to where EM leads from a random start with that many components.
void start_from_many(Chain& chain, int n_components);

}  // namespace dppl::mixture
