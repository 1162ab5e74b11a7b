#pragma once

#include <vector>

#include "mixture/chain.h"

// Heuristics that find a good partition to start from. They are not exact, and run only in warm-up.
namespace dppl {

struct SearchEffort {
  int sample_entries;  // About how many entries each test looks at.
  int rounds;          // Of splits and then merges, at most.
  bool tries_outliers;
};

// Builds the clusters anew from the labels, with exposures and a beta that suit them.
void refit_clusters(Chain& chain);

// Puts a random sample of about `sample_entries` entries first, and returns its number of users.
// The others mostly keep their order, in which their lists are quicker to read.
int move_sample_to_front(Chain& chain, std::vector<int>& users, int sample_entries);

// From the chain's labels, or from one cluster if it has none, to a good partition.
void start_chain(Chain& chain);

// The same search on larger samples, which finds fainter groups.
void search_thoroughly(Chain& chain);

// Split clusters, and join twins, while the evidence is for it. Each says if it changed anything.
bool split_clusters(Chain& chain, const SearchEffort& effort);
bool merge_clusters(Chain& chain, int sample_entries);

}  // namespace dppl
