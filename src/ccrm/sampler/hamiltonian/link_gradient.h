#pragma once

#include <vector>

#include "ccrm/model/links.h"
#include "ccrm/model/side.h"

namespace dppl::ccrm {

// One side's weights, in padded rows, and the slopes of a log density along them.
struct WeightSlopes {
  AlignedFloats weight;
  AlignedFloats slope;
};

// The links' part of the log-likelihood, with the counts summed out: the sum of log(exp(rate) - 1).
// A link's rate is the dot product of its user's and its item's weights.
class LinkGradient {
 public:
  LinkGradient(const Links& links, int stride);

  // Sets the slopes, and returns the sum.
  double evaluate(WeightSlopes& users, WeightSlopes& items) const;

 private:
  int stride_;
  int n_links_;
  std::vector<Pair> offsets_;  // Of each link's rows, padded to whole vectors.
};

}  // namespace dppl::ccrm
