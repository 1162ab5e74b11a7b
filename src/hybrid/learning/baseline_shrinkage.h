#pragma once

#include <vector>

#include "hybrid/learning/learn_ranker.h"

namespace dppl::hybrid {

// What is known about the baselines before NDCG is measured.
struct BaselineFacts {
  int bestsellers;   // The choices' feature that ranks as the bestsellers do.
  int ridge;         // The one that ranks as the ridge alone does, or -1.
  bool is_personal;  // From RetrievalWeights.
};

// What turns a choice's hits into its part of the total NDCG.
struct NdcgTerms {
  int n_possible;
  double weight;
};

// The likelihood covers the whole shortlist, so a better fit can still have a worse top n than a
// baseline: the ridge alone, or the bestsellers. This shrinks the fit toward the better baseline by
// the one-standard-error rule on out-of-fold NDCG. Ties go to the bestsellers, unless NDCG is
// imprecise and the data is known to be personal. If it is not, only a large lead counts.
//
// The network is removed unless the fit is far ahead. It can fit what is peculiar to cut histories,
// and on one dense log it gained 0.4% in validation and lost 16% on whole histories.
void shrink_to_baseline(RankerFit& fit, const std::vector<Choice>& choices,
                        const std::vector<NdcgTerms>& terms, int n, BaselineFacts facts,
                        const ExecutionContext& context);

}  // namespace dppl::hybrid
