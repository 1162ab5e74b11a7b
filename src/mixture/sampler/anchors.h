#pragma once

#include <vector>

#include "mixture/sampler/chain.h"

namespace dppl::mixture {

// Auxiliary variables that make the users with common lists independent of each other, and that let
// no component lose all its users.
//
// One member of each component, chosen at random, is its *anchor*. A component of n users then has
// the prior factor Gamma(n + a) / n, where a is the finite mixture's pseudo-count. That is the
// integral, over 0 < u < 1 and g > 0, of
//   g^(n - 1) (g / u)^a exp(-g / u) / u.
// So given u and the *intensity* g, each user who is no anchor joins a component in proportion to
// its intensity times the list's probability.
struct Anchor {
  int list;
  double scale;  // u.
  double intensity;
};

// By component.
std::vector<Anchor> draw_anchors(Chain& chain);

}  // namespace dppl::mixture
