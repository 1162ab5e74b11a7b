#pragma once

#include <vector>

#include "common/parallel/job.h"

// Comparing and summarising partitions through their contingency tables, in time that is linear
// in the users. Labels count from 1, as in R, and none is skipped.
namespace dppl::mixture {

// Meila's variation of information, in nats.
double variation_of_information(const int* a, const int* b, int n_users);

struct PartitionEstimate {
  std::vector<int> label;           // Cluster 1 is the largest.
  std::vector<double> probability;  // The share of draws that put the user there.
  // For each draw and each of its clusters, the cluster of the estimate that it is most like.
  std::vector<std::vector<int>> matches;
};

// Starts from the draw that is closest to the others. Then matches each draw's clusters to the
// estimate's, gives each user the cluster that most draws give, and repeats. Given a label for each
// user's first choice, it also joins clusters that are alike and that the draws hardly tell apart.
PartitionEstimate estimate_partition(const std::vector<const int*>& draws, int n_users,
                                     const int* first_choices, int threads, const Job& job);

}  // namespace dppl::mixture
