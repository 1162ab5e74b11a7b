#pragma once

#include <vector>

#include "mixture/clusters/grouping.h"

namespace dppl::mixture {

// One of a cluster's heaviest items.
struct LeadingWeight {
  int cluster;
  int item;
  std::vector<double> draws;  // The mean stands in where a draw lacks the cluster.
};

std::vector<LeadingWeight> leading_weights(const std::vector<SketchView>& sketches,
                                           const Grouping& grouping);

}  // namespace dppl::mixture
