#pragma once

#include <vector>

#include "ccrm/model/weights.h"
#include "common/parallel/job.h"

// Summaries of the features. Their labels mean nothing across chains, so each chain's features are
// first matched to those of a reference.
namespace dppl::ccrm {

// For each feature of the reference, the draw's matching feature, or -1.
using Match = std::vector<int>;

// The reference's features by the others: the Hellinger affinity of their shares of the items,
// which is 1 for equal features.
Eigen::MatrixXf feature_affinities(const MatrixView& reference, const MatrixView& items);

// Two features match if each is the other's closest.
Match match_features(const MatrixView& reference, const MatrixView& items);

struct MatchedDraws {
  Draws draws;
  std::vector<Match> matches;
};

struct FeatureItem {
  int feature;
  int item;
  double weight;  // The item's share of the feature.
  double lift;    // That, over its share of all features together.
};

// Each feature's n first items, by weight or by weight times log(lift). The weights average the
// estimates that have the feature.
std::vector<FeatureItem> feature_items(const MatchedDraws& estimates, int n, bool by_distinction,
                                       const Job& job);

}  // namespace dppl::ccrm
