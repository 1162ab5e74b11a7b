#pragma once

#include <vector>

#include "common/lists.h"
#include "hybrid/ranking/conditional_logit.h"

namespace dppl::hybrid {

// What is known about the baselines before NDCG is measured.
struct BaselineFacts {
  bool has_ridge;
  bool is_personal;  // From RetrievalWeights.
};

// The likelihood covers the whole shortlist, so a better fit can still have a worse top n than a
// baseline: the ridge alone, or popularity alone. This shrinks the fit toward the better baseline
// by the one-standard-error rule on out-of-fold NDCG. Ties go to popularity, unless NDCG is
// imprecise and the data is known to be personal. `targets` includes those off the shortlists.
void shrink_to_baseline(LogitFit& fit, const std::vector<Choice>& choices, const Lists& targets,
                        int n, BaselineFacts facts, const ExecutionContext& context);

}  // namespace dppl::hybrid
