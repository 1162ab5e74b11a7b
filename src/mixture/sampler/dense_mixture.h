#pragma once

#include <vector>

#include "mixture/model/weight_table.h"
#include "mixture/sampler/chain.h"

namespace dppl::mixture {

// The given components over the items of the common lists, without intensities. Each first gets a
// cell for each of those items.
DenseMixture make_dense(Chain& chain, const std::vector<int>& components);

// A column per component, with each one's weights scaled to a total of 1.
WeightTable make_table(Chain& chain, const DenseMixture& mixture);

// The sum, over `n_users[list]` users of each common list, of the log of the sum of intensity times
// probability. Unlike the prefix tree, it is accurate.
double log_likelihood(Chain& chain, const DenseMixture& mixture, const std::vector<int>& n_users);

}  // namespace dppl::mixture
