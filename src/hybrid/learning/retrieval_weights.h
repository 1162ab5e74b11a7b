#pragma once

#include <cmath>
#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/learning/validation.h"
#include "hybrid/retrieval/retriever.h"

namespace dppl::hybrid {

// An example's weight in a likelihood. More targets tell more, but they are far from independent.
inline double likelihood_weight(const Example& example, const int n_targets) {
  return example.weight * std::sqrt(n_targets);
}

struct RetrievalWeights {
  PerSource weights;
  // Whether they predict the targets significantly better than the bestsellers do. The likelihood
  // can tell that from far fewer users than NDCG can.
  bool is_personal;
};

// Maximises the likelihood of the new items that followed each history.
RetrievalWeights learn_retrieval_weights(const std::vector<Round>& rounds,
                                         const ExecutionContext& context);

}  // namespace dppl::hybrid
