#pragma once

#include <vector>

#include "ccrm/model/chain.h"

// Updates of the parameters, from sums over the rows. Those that are not conjugate are slice steps
// on the log scale. alpha is integrated out of them, which turns exp(-alpha psi) into
// (alpha_rate + psi)^-(alpha_shape + items seen).
namespace dppl::ccrm {

// exposure_k ~ Gamma(count_k, user_total_k). It stands in for user_total_k^-count_k, and so makes
// the users conjugate.
std::vector<double> draw_user_exposure(Chain& chain);

// With the factors integrated out, a shape has the likelihood shape^tables exp(-shape hazard).
// An item shape also enters psi.
void draw_shapes(Chain& chain);

// The data see only the users' shares. So activity_shape has a Dirichlet likelihood, and the totals
// of the base weights and of each feature's factors are drawn from their priors.
void draw_user_scales(Chain& chain);

// interest_k given the items' weights, with the likelihood
// interest^count exp(-interest (1 + tilt) weight). Then again with the rates held fixed, so that
// the items' factors shrink as it grows. Both enter psi.
void draw_interest(Chain& chain);

// The tilt has the likelihood exp(-tilt total_rate), and enters psi.
void draw_tilt(Chain& chain);

// The scale of the items' base weights with the rates held fixed, then sigma given the base
// weights, then alpha ~ Gamma(alpha_shape + items seen, alpha_rate + psi).
void draw_process(Chain& chain);

}  // namespace dppl::ccrm
