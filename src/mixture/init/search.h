#pragma once

#include <vector>

#include "mixture/sampler/chain.h"

// Heuristics that find a good partition to start from. They are not exact, and run only in warm-up.
namespace dppl::mixture {

struct SearchEffort {
  int sample_entries;  // About how many entries each test looks at.
  int rounds;          // Of splits and then merges, at most.
  bool tries_outliers;
};

// Builds the components anew from the labels, with exposures and a beta that suit them.
void refit_components(Chain& chain);

// Puts a random sample of about `sample_entries` entries first, and returns its number of users.
// The others mostly keep their order, in which their lists are quicker to read.
int move_sample_to_front(Chain& chain, std::vector<int>& users, int sample_entries);

// From the chain's labels, or from one component if it has none, to a good partition.
void start_chain(Chain& chain);

// Precedes each sweep of warm-up. Once the components have settled, it searches again, on larger
// samples.
void warm_up(Chain& chain);

// Split components, and merge similar ones, while the evidence is for it. Each says if it changed
// anything.
bool split_components(Chain& chain, const SearchEffort& effort);
bool merge_components(Chain& chain, int sample_entries);

}  // namespace dppl::mixture
