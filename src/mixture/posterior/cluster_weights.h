#pragma once

#include <vector>

#include "common/parallel/job.h"
#include "common/quantiles.h"
#include "mixture/posterior/predictive.h"

// A cluster's weight of an item is the probability of that item being a member's first choice. In
// each snapshot it is the average, by size, of the components that are matched to the cluster.
namespace dppl::mixture {

struct WeightRow {
  int cluster;
  int item;
  double weight;  // The posterior mean, or that of the log weight against the reference.
  double lift;    // The mean weight over that of all users together.
  Interval interval;
  Interval ranks;
};

// Each cluster's n first items: by weight or, if `distinctive`, by weight * log(lift). With more
// than n known items, only those that the cluster's users list are considered.
struct WeightRequest {
  int n;
  bool distinctive;
  double level;
  bool wants_ranks;
  int reference;  // An item, or -1.
};

std::vector<WeightRow> cluster_weights(const Posterior& posterior, const WeightRequest& request,
                                       int threads, const Job& job);

}  // namespace dppl::mixture
