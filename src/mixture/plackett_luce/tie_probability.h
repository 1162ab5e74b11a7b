#pragma once

#include <vector>

#include "mixture/plackett_luce/likelihood.h"

namespace dppl::mixture {

// The Plackett-Luce probability that a group of items comes next, in any order, ahead of the mass
// R: the integral over u > 0 of R exp(-R u) prod_j (1 - exp(-w_j u)), to about ten digits.
class TieProbability {
 public:
  // The log probability of a list with ties, in the given column of its rows of weights. Tie i
  // holds the rows from tie_starts[i] up to tie_starts[i + 1], and `left` is the mass after them
  // all.
  double log_prob(WeightRows rows, int column, const std::vector<int>& tie_starts, double left);

  // A quick upper bound on that, less the log of the number of orders of the ties. No stage of a
  // tie has less mass than what follows the tie.
  static double log_bound(WeightRows rows, int column, const std::vector<int>& tie_starts,
                          double left);

 private:
  // Of one tie, whose `ratios` are the w_j / R. The time is linear in their number.
  double log_prob_of_tie(const std::vector<double>& ratios);

  std::vector<double> ratios_;
  std::vector<double> large_;
};

}  // namespace dppl::mixture
