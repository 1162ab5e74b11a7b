#pragma once

#include <cmath>
#include <vector>

#include "ccrm/model/links.h"
#include "ccrm/model/weights.h"
#include "common/parallel/execution_context.h"

namespace dppl::ccrm {

inline double link_probability(const double rate) { return -std::expm1(-rate); }

// Each pair's mean probability of a link over the draws.
std::vector<double> link_probabilities(const Draws& draws, const std::vector<Pair>& pairs,
                                       const ExecutionContext& context);

struct RateMoments {
  double mean = 0;
  double variance = 0;
};

// The moments of each pair's rate under one chain, as if its weights were independent.
std::vector<RateMoments> rate_moments(const MomentsView& moments, const std::vector<Pair>& pairs,
                                      const ExecutionContext& context);

}  // namespace dppl::ccrm
