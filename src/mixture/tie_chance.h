#pragma once

#include <vector>

namespace dppl {

// The Plackett-Luce chance that a group of items comes next, in any order, ahead of the mass R:
// the integral over u > 0 of R exp(-R u) prod_j (1 - exp(-w_j u)), to about ten digits.
class TieChance {
 public:
  // `ratios` are the w_j / R. The time is linear in their number.
  double log_chance(const std::vector<double>& ratios);

 private:
  std::vector<double> large_;
};

}  // namespace dppl
