#pragma once

#include <cmath>

#include "common/lists.h"
#include "common/parallel/execution_context.h"
#include "hybrid/first_pass.h"

namespace dppl::hybrid {

// A long future tells more than a short one, but its items are far from independent.
inline double weight_of(const List future) { return std::sqrt(future.size); }

struct Mixture {
  PerSource weights;
  // Whether it predicts the futures clearly better than popularity does. The likelihood can tell
  // that from far fewer users than NDCG can.
  bool is_personal;
};

// The first pass's mixture, from its likelihood of the futures.
Mixture learn_mixture(const Signals& signals, const Lists& histories, const Lists& futures,
                      const ExecutionContext& work);

}  // namespace dppl::hybrid
