#pragma once

#include <vector>

#include "common/lists.h"
#include "hybrid/logit.h"

namespace dppl::hybrid {

struct Grounds {
  bool has_ridge;
  bool is_personal;  // As Mixture has it.
};

// The likelihood cares for the whole shortlist, so a blend that fits better can still have a worse
// first n than the ridge or popularity alone. This moves the fit toward the better of those two, as
// far as its held-out NDCG stays within a standard error of the best on the way. Popularity has the
// benefit of the doubt, unless NDCG is vague and the data is known to be personal.
// `futures` holds each choice's picks, on the shortlist or off it.
void lean_on_simple_ranking(LogitFit& fit, const std::vector<Choice>& choices, const Lists& futures,
                            int n, Grounds grounds, const ExecutionContext& work);

}  // namespace dppl::hybrid
