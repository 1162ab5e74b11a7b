#pragma once

#include <vector>

#include "common/parallel/job.h"
#include "mixture/clusters/grouping.h"
#include "mixture/model/labels.h"

namespace dppl::mixture {

// By the caller's row: the cluster that its users are in most often, and how often. Users with the
// same list are exchangeable, so their draws are pooled.
struct UserClusters {
  std::vector<int> cluster;
  std::vector<double> probability;
};

UserClusters find_user_clusters(const Data& data, const std::vector<LabelsView>& draws,
                                const Grouping& grouping, const Job& job);

}  // namespace dppl::mixture
