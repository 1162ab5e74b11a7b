#pragma once

#include <functional>
#include <vector>

namespace dppl::mixture {

// Draws of one user's own weights, item after item, and of theta.
struct UserDraws {
  std::vector<double> weights;
  std::vector<double> thetas;
};

// Called once for each user, from any thread.
using UserDrawVisitor = std::function<void(int user, UserDraws draws)>;

// Summaries of the users' own weights. Each array is by user and item.
struct UserWeightTable {
  int n_items;
  int reference;  // An item, for log weights against it. At -1, the weights sum to 1.
  double level;
  double* mean;
  double* lower;
  double* upper;

  void set(int user, UserDraws draws) const;
};

}  // namespace dppl::mixture
