#pragma once

#include <cmath>
#include <vector>

#include "ccrm/model/links.h"
#include "ccrm/model/weights.h"
#include "common/parallel/execution_context.h"
#include "common/quantiles.h"

namespace dppl::ccrm {

inline double link_probability(const double rate) { return -std::expm1(-rate); }

struct LinkProbability {
  double mean;
  Interval interval;
};

// Each pair's probability of a link over the draws, with the central interval that holds `level`.
std::vector<LinkProbability> link_probabilities(const Draws& draws, const std::vector<Pair>& pairs,
                                                double level, const ExecutionContext& context);

}  // namespace dppl::ccrm
