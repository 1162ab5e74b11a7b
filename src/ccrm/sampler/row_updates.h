#pragma once

#include <vector>

#include "ccrm/model/side.h"
#include "common/random/rng.h"

// Updates of one block of users or items, given its counts.
namespace dppl::ccrm {

// With the factors integrated out, a base weight x has the density
//   x^(base_shape + count - 1) exp(-x) prod_k (1 + x exposure_k)^-(shape_k + count_k).
// Rows with many counts take a Metropolis step on that, since their factors pin x in a Gibbs step.
void metropolis_bases(Side& side, int block, const RowPrior& prior, Rng& rng);

// The change in the counts' log-likelihood, with the factors integrated out, if the rows had these
// `bases` instead.
double likelihood_change(const Side& side, int block, const RowPrior& prior,
                         const std::vector<double>& bases);

// factor_k ~ Gamma(shape_k + count_k, 1 + base exposure_k), and then
// base ~ Gamma(base_shape + count, 1 + sum_k factor_k exposure_k).
void draw_rows(Side& side, int block, const RowPrior& prior, Rng& rng);

}  // namespace dppl::ccrm
