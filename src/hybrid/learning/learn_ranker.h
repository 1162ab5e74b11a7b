#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/ranking/ranker.h"

namespace dppl::hybrid {

struct RankerFit {
  // Each choice's scores, by the ranker that was fitted without it.
  std::vector<std::vector<float>> held_out_scores(const std::vector<Choice>& choices,
                                                  const ExecutionContext& context) const;

  Ranker ranker;
  std::vector<Ranker> by_fold;
};

// The logit first, whose prior is centred on the first feature alone. Then the network.
RankerFit learn_ranker(const std::vector<Choice>& choices, int n_features, std::uint64_t seed,
                       const ExecutionContext& context);

}  // namespace dppl::hybrid
