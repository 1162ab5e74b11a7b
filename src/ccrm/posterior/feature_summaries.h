#pragma once

#include <vector>

#include "ccrm/model/weights.h"
#include "common/parallel/job.h"
#include "common/quantiles.h"

// Summaries of the features. Their labels mean nothing across draws, so each draw's features are
// first matched to those of a reference.
namespace dppl::ccrm {

// For each feature of the reference, the draw's matching feature, or -1.
using Match = std::vector<int>;

// Two features match if each is the other's closest, by the Hellinger distance between their
// shares of the items.
Match match_features(const MatrixView& reference, const MatrixView& items);

struct MatchedDraws {
  Draws draws;
  std::vector<Match> matches;
};

struct FeatureItem {
  int feature;
  int item;
  double weight;  // The item's share of the feature.
  Interval interval;
  double lift;  // That, over its share of all features together.
};

// Each feature's n first items, by weight or by weight times log(lift). The weights average
// `estimates`, and the intervals come from `draws`.
std::vector<FeatureItem> feature_items(const MatchedDraws& estimates, const MatchedDraws& draws,
                                       int n, bool by_distinction, double level, const Job& job);

}  // namespace dppl::ccrm
