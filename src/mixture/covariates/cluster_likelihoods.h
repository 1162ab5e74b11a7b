#pragma once

#include <functional>
#include <vector>

#include "common/random/rng.h"
#include "mixture/covariates/covariates.h"

namespace dppl::mixture {

// How likely each user's lists are in each cluster of one snapshot.
struct ClusterLikelihoods {
  int snapshot = -1;
  std::vector<double> shares;       // By cluster, and last a new component.
  std::vector<double> likelihoods;  // By user and cluster. Only their ratios within a user matter.
};

// Brings them up to date for a snapshot. With personal weights they are conditional on latent
// times, which each call draws anew under `current`, whose coefficients are of one snapshot.
using LikelihoodUpdate =
    std::function<void(int snapshot, const Covariates& current, ClusterLikelihoods&, Rng&)>;

}  // namespace dppl::mixture
