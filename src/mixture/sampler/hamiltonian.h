#pragma once

#include <vector>

#include "mixture/sampler/anchors.h"

namespace dppl::mixture {

// One Hamiltonian Monte Carlo update of the largest components' weights and intensities, with the
// labels of their users with common lists summed out. Those labels must be drawn next.
//
// Where components overlap, the labels pin the weights, and Gibbs steps make a random walk of tiny
// steps. This goes the same way in a straight line.
void move_weights_and_intensities(Chain& chain, std::vector<Anchor>& anchors);

// Roughly the nanoseconds that it takes.
double hamiltonian_cost(Chain& chain);

}  // namespace dppl::mixture
