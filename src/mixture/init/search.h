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

// Builds the components anew from their members, with exposures and a beta that suit them.
void refit_components(Chain& chain);

// Takes a random sample of about `sample_entries` entries out of the members. Returns a list for
// each of its users, in random order.
std::vector<int> take_sample(Chain& chain, Members& members, int sample_entries);

// Splits and merges for some rounds. Returns whether it changed anything, in which case it has
// refitted the components.
bool search(Chain& chain, const SearchEffort& effort);

// Statistics for the members as if every stage took the same time, and a beta that suits them.
void set_rough_statistics(Chain& chain);

// Split components, and merge similar ones, while the evidence is for it. Each says if it changed
// anything.
bool split_components(Chain& chain, const SearchEffort& effort);
bool merge_components(Chain& chain, int sample_entries);

}  // namespace dppl::mixture
