#pragma once

#include <vector>

#include "common/parallel/execution_context.h"
#include "mixture/model/sketch.h"

// From the components of many draws to the clusters that the user is told about.
namespace dppl::mixture {

// Clusters are numbered by their mean share, largest first, and none is empty in every draw.
struct Grouping {
  int n_clusters = 0;
  std::vector<std::vector<int>> cluster_of;  // By draw and component.
  bool is_clear = true;  // False where more draws might well choose another number of clusters.
};

// k-means on the pooled components, whose draws come one chain after the other. With `n_clusters` 0
// their number is chosen: see ?regroup.
Grouping group_components(const std::vector<SketchView>& sketches, int n_chains, double n_users,
                          int n_clusters, const ExecutionContext& context);

// For a finite mixture: a cluster for each component of the draws with the commonest number of
// them.
Grouping match_components(const std::vector<SketchView>& sketches, const ExecutionContext& context);

// By cluster, and then by draw.
std::vector<double> cluster_shares(const std::vector<SketchView>& sketches,
                                   const Grouping& grouping);

}  // namespace dppl::mixture
