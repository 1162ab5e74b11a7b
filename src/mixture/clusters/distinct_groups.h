#pragma once

#include <vector>

#include "mixture/clusters/k_means.h"

namespace dppl::mixture {

// The centres of the groups of components that the draws keep apart: each is there in nearly every
// draw, with empty space between it and the others. Real ballots usually give one, and a true
// mixture gives its components.
std::vector<Centre> find_distinct_groups(const std::vector<SketchView>& sketches, double n_users,
                                         const Job& job);

// The standard deviation of a group's share over the draws, divided by its mean.
double relative_spread(const double* shares, int n_draws);

}  // namespace dppl::mixture
