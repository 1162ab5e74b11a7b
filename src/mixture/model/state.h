#pragma once

#include <vector>

#include "mixture/model/component.h"
#include "mixture/model/partition_prior.h"

namespace dppl::mixture {

// All that a chain needs to go on.
struct State {
  std::vector<int> label;  // By user.
  std::vector<Component> components;
  std::vector<int> order;  // The lists' entries with each tie in its latent order, if any is tied.
  PartitionPrior prior;
  double beta = 1;
  double beta_step = 1;  // The slice width for log(beta), set in warm-up.
  int n_warmup = 0;      // The sweeps of warm-up so far, which schedule its heuristics.
};

}  // namespace dppl::mixture
