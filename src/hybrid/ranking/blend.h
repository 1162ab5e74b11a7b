#pragma once

#include <optional>
#include <vector>

#include "hybrid/ranking/habits.h"
#include "hybrid/ranking/ranker.h"
#include "hybrid/retrieval/retriever.h"

namespace dppl::hybrid {

// The log odds of the shortlist by the retrieval scores, and an intercept.
constexpr int kInShortlistFeatures = 2;
// The summary of the user's habits, and an intercept.
constexpr int kIsReorderFeatures = kSummarySize + 1;

// Which of a user's own items comes again, and whether the next item is one of them.
struct ReorderBlend {
  std::vector<int> features;  // They follow the habits' own.
  Ranker ranker;
  Coefficients is_reorder = first_feature_alone(kIsReorderFeatures);
};

// What is learned for one question: how to retrieve, rank and calibrate.
struct Blend {
  bool is_open = false;  // Is the user still filling the last basket?
  PerSource retrieval_weights{};
  int shortlist_size = 0;
  std::vector<int> features;
  Ranker ranker;
  // The logit of whether the next new item is on the shortlist.
  Coefficients in_shortlist = first_feature_alone(kInShortlistFeatures * kCovariates);
  std::optional<ReorderBlend> reorders;
};

}  // namespace dppl::hybrid
