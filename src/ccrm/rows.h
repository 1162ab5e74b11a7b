#pragma once

#include "ccrm/side.h"

// Updates of one block of users or items, given its counts.
namespace dppl::ccrm {

// With the factors integrated out, a level x has the density
//   x^(level_shape + count - 1) exp(-x) prod_k (1 + x exposure_k)^-(shape_k + count_k).
// Rows with many counts take a Metropolis step on that, since their factors would pin the level.
void walk_levels(Side& side, int block, const RowPrior& prior, Rng& rng);

// factor_k ~ Gamma(shape_k + count_k, 1 + level exposure_k), and then
// level ~ Gamma(level_shape + count, 1 + sum_k factor_k exposure_k).
void draw_rows(Side& side, int block, const RowPrior& prior, Rng& rng);

}  // namespace dppl::ccrm
