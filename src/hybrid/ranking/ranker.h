#pragma once

#include <array>
#include <vector>

#include "hybrid/ranking/choice.h"

namespace dppl::hybrid {

// Of a conditional logit: an alternative is chosen in proportion to exp(score), and its score is
// the sum over features f and covariates c of coefficient[f, c] * feature[f] * covariate[c].
// Features vary fastest.
using Coefficients = std::vector<double>;

Coefficients first_feature_alone(int n_coefficients);

// Padded to the choice's width().
std::vector<float> scores_of(const Choice& choice, const Coefficients& coefficients);

// One hidden layer of rectified units. It has a row of weights for each feature, padded as a
// choice's are, one for each number of the context, one of biases, and one that leads to the score.
struct Network {
  static int count_rows(const int n_features, const int n_context) {
    return round_up(n_features, kTileRows) + n_context + 2;
  }
  int n_rows() const { return n_units > 0 ? static_cast<int>(weights.size()) / n_units : 0; }
  float* operator[](const int row) { return weights.data() + std::ptrdiff_t{row} * n_units; }
  const float* operator[](const int row) const {
    return weights.data() + std::ptrdiff_t{row} * n_units;
  }

  // Adds to the choice's scores, and leaves each alternative's units in `hidden`.
  void add_scores(const Choice& choice, float* scores, std::vector<float>& hidden) const;

  int n_units = 0;  // A multiple of kTileColumns. With none, the network adds nothing.
  std::vector<float> weights;
};

// The covariates are a constant, and two sizes of the history.
constexpr int kCovariates = 3;

// The training range of the log of one size, then of the other's.
using CovariateRange = std::array<double, 4>;

// Each log is scaled from its training range to [-1, 1], and clamped.
std::vector<double> scaled_covariates(const std::vector<double>& log_sizes,
                                      const CovariateRange& range);

// Scores alternatives by a logit on their features and the squares of those, plus a network.
struct Ranker {
  // A choice's covariates are here the logs of the two sizes.
  Choice logit_terms(const Choice& choice) const;
  std::vector<float> scores(const Choice& choice) const;
  // Of being the very next item.
  std::vector<double> next_log_probabilities(const Choice& choice) const;

  CovariateRange covariate_range{};
  Coefficients logit;
  Network network;
  double inverse_temperature = 1;
};

}  // namespace dppl::hybrid
