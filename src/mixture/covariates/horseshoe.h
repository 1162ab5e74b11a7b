#pragma once

#include <vector>

#include "common/lists.h"
#include "common/random/rng.h"

namespace dppl::mixture {

// The regression's prior. A term's coefficients are normal with the scale `global` times the term's
// `local`, both half-Cauchy, so terms that explain nothing shrink to nothing and the others hardly
// shrink (Carvalho et al. 2010). Bounds on the variance keep the sampler out of the funnel, and the
// coefficients finite where a covariate separates the clusters.
class Horseshoe {
 public:
  explicit Horseshoe(const std::vector<int>& term_of_column);

  double variance(int column) const;

  // Draws the scales, given each column's sum of `n_values` squared normal values.
  void draw_scales(const std::vector<double>& sums_of_squares, int n_values, Rng& rng);

  int n_terms() const { return count_of(log_local_); }

  // Multiplies a term's local scale, or for -1 the global one, by exp(step). Returns the log ratio
  // of the prior densities.
  double rescale(int term, double step);

 private:
  const std::vector<int>& term_;
  double log_global_ = 0;
  std::vector<double> log_local_;
};

}  // namespace dppl::mixture
