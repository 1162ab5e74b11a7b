#pragma once

#include <cmath>

#include "common/lists.h"
#include "common/parallel/execution_context.h"
#include "hybrid/retrieval/retriever.h"

namespace dppl::hybrid {

// A user's weight in a likelihood. More targets tell more, but they are far from independent.
inline double user_weight(const List targets) { return std::sqrt(targets.size); }

struct RetrievalWeights {
  PerSource weights;
  // Whether they predict the targets significantly better than popularity does. The likelihood can
  // tell that from far fewer users than NDCG can.
  bool is_personal;
};

// Maximises the likelihood of each history's `targets`, the held-out items that followed it.
RetrievalWeights learn_retrieval_weights(const Signals& signals, const Lists& histories,
                                         const Lists& targets, const ExecutionContext& context);

}  // namespace dppl::hybrid
