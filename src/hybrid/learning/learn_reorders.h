#pragma once

#include <vector>

#include "hybrid/learning/learn_blend.h"

namespace dppl::hybrid {

// Adds the ranking of a user's own items to the learned blends. The rounds' signals have reorders.
void learn_reorders(LearnedBlend& learned, const std::vector<Round>& rounds,
                    const BlendSettings& settings, const ExecutionContext& context);

// Each basket's NDCG at n with repeats, out of fold. Only a sample is scored, and the rest are NaN.
std::vector<double> basket_ndcg(const LearnedBlend& learned, const std::vector<Round>& rounds,
                                int n, const ExecutionContext& context);

}  // namespace dppl::hybrid
