#pragma once

#include <vector>

#include "common/parallel/job.h"
#include "common/quantiles.h"
#include "mixture/predictive.h"

// A group's profile is the chance of each item being a member's first choice. In each snapshot it
// is the average, by size, of the clusters that are matched to the group.
namespace dppl {

struct ProfileRow {
  int group;
  int item;
  double weight;   // The posterior mean.
  double overall;  // The same for all users together.
  Interval interval;
};

// Each group's n first items: by weight or, if `distinctive`, by weight * log(weight / overall).
// With more than n known items, only those that the group's users list are considered.
std::vector<ProfileRow> group_profiles(const Posterior& posterior, int n, bool distinctive,
                                       double level, int threads, const Job& job);

}  // namespace dppl
