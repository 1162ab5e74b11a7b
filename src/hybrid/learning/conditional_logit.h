#pragma once

#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/ranking/ranker.h"

namespace dppl::hybrid {

struct LogitFit {
  Coefficients coefficients;
  std::vector<Coefficients> by_fold;  // Each was fitted without that fold's choices.
};

// The posterior mode under a normal prior around `centre`. Cross-validation picks the prior's
// precision among `precisions`, which are in falling order.
LogitFit fit_logit(const std::vector<Choice>& choices, const Coefficients& centre,
                   const std::vector<double>& precisions, const ExecutionContext& context);

}  // namespace dppl::hybrid
