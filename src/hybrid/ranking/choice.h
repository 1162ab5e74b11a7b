#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "hybrid/algebra/float_kernels.h"
#include "hybrid/algebra/matrix_product.h"

namespace dppl::hybrid {

// Alternatives with their features, of which a user takes some.
struct Choice {
  Choice() = default;
  // Both sides are padded with zeros, so that the values can be a factor of add_product().
  Choice(const int n, const int features)
      : n_alternatives(n),
        n_features(features),
        values(static_cast<std::size_t>(round_up(n)) * round_up(features, kTileRows)),
        counts(n) {}

  // A feature's value for each alternative.
  float* operator[](const int feature) { return values.data() + std::ptrdiff_t{feature} * width(); }
  const float* operator[](const int feature) const {
    return values.data() + std::ptrdiff_t{feature} * width();
  }
  int width() const { return round_up(n_alternatives); }
  double total_count() const { return std::accumulate(counts.begin(), counts.end(), 0.0); }

  // Centres each feature on its mean over the alternatives, and appends the means to `context`.
  void centre();
  // A copy whose features are followed by their squares.
  Choice with_squares() const;

  int n_alternatives = 0;
  int n_features = 0;
  std::vector<float> values;
  // Both describe the user, and so are the same for all alternatives. The logit takes the first
  // and the network the second.
  std::vector<double> covariates{1};
  std::vector<float> context;
  std::vector<float> counts;  // How often each was chosen. May be fractions.
  int fold = 0;               // Of cross-validation.
};

// The logarithms of the softmax of a choice's scores.
std::vector<double> log_probabilities(const Choice& choice, const std::vector<float>& scores);

double log_likelihood(const Choice& choice, const std::vector<double>& log_probability);

// Of the n alternatives with the highest scores, where the best possible list has `n_possible`
// hits.
double choice_ndcg(const Choice& choice, const std::vector<float>& scores, int n, int n_possible);

}  // namespace dppl::hybrid
