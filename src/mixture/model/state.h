#pragma once

#include <vector>

#include "mixture/model/component.h"
#include "mixture/model/members.h"
#include "mixture/model/partition_prior.h"
#include "mixture/model/snapshot.h"

namespace dppl::mixture {

// What warm-up sets, and kept sweeps leave alone.
struct Tuning {
  int n_sweeps = 0;           // Of warm-up so far, which schedules its heuristics.
  bool has_searched = false;  // Is the search for a start over?
  double beta_step = 1;       // The slice width for log(beta).
  double leapfrog_step = 0;   // 0 where the chain makes no Hamiltonian moves.
};

// All that a chain needs to go on.
struct State {
  std::vector<Component> components;
  std::vector<Members> members;  // By component.
  std::vector<int> order;  // The lists' entries with each tie in its latent order, if any is tied.
  PartitionPrior prior;
  double beta = 1;
  Tuning tuning;
  PanelParameters panel;
  std::vector<double> factors;  // Of personal weights, by user and item.
};

}  // namespace dppl::mixture
