#pragma once

#include <vector>

#include "mixture/comparisons/component_draws.h"
#include "mixture/comparisons/user_weights.h"

namespace dppl::mixture {

// Summaries of the chance that one item beats another. Each array is by group, item and other item.
struct PairTable {
  int n_items;
  double level;
  double* probability;
  double* lower;
  double* upper;

  // From draws of the chance that a beats b, and that b beats a, which it reorders. `behind` is
  // empty where pairs are never drawn.
  void set(int group, int a, int b, std::vector<double>& ahead, std::vector<double>& behind) const;
};

// For a user who is drawn from the population, with personal weights integrated out.
void compare_pairs(const ComponentDraws& draws, const Population& population, int group,
                   const PairTable& table, const ExecutionContext& context);

// For one user, who is a group of the table.
void compare_pairs(const UserDraws& draws, int group, const PairTable& table);

}  // namespace dppl::mixture
