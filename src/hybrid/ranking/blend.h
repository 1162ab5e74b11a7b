#pragma once

#include <array>
#include <vector>

#include "hybrid/ranking/conditional_logit.h"
#include "hybrid/ranking/features.h"
#include "hybrid/retrieval/retriever.h"

namespace dppl::hybrid {

// The covariates are a constant, the history's length, and its last basket's size.
constexpr int kCovariates = 3;
// The log odds of the shortlist by the retrieval scores, and an intercept.
constexpr int kInShortlistFeatures = 2;

inline Coefficients first_feature_alone(const int n_coefficients) {
  Coefficients coefficients(n_coefficients);
  coefficients[0] = 1;
  return coefficients;
}

// What is learned for one question: how to retrieve, rank and calibrate. The initial coefficients
// reproduce the retrieval scores, and are the priors' means.
struct Blend {
  PerSource retrieval_weights{};
  int shortlist_size = 0;
  // The training range of the log length, then of the log basket size.
  std::array<double, 4> covariate_range{};
  // The logit of which shortlisted item comes soon.
  Coefficients ranking = first_feature_alone(kFeatures * kCovariates);
  // Scales that logit to predict the very next item.
  double inverse_temperature = 1;
  // The logit of whether the next item is on the shortlist.
  Coefficients in_shortlist = first_feature_alone(kInShortlistFeatures * kCovariates);

  Coefficients next_item_coefficients() const;
  // Each is scaled from its training range to [-1, 1], and clamped.
  std::vector<double> covariates_of(const History& history) const;
};

}  // namespace dppl::hybrid
