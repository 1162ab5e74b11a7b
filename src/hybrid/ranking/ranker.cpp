#include "hybrid/ranking/ranker.h"

#include <algorithm>
#include <cstddef>

#include "common/intact.h"
#include "common/lists.h"

namespace dppl::hybrid {
namespace {

DPPL_KERNEL void sum_scores(float* const scores, const Choice* const choice,
                            const double* const coefficients) {
  for (int feature = 0; feature < choice->n_features; ++feature) {
    double coefficient = 0;
    for (int c = 0; c < count_of(choice->covariates); ++c) {
      coefficient += coefficients[c * choice->n_features + feature] * choice->covariates[c];
    }
    add_scaled(scores, (*choice)[feature], static_cast<float>(coefficient), choice->width());
  }
}

// Starts each alternative's units at what the context and the biases give.
DPPL_KERNEL void start_units(float* const hidden, const Network* const network,
                             const Choice* const choice) {
  const int n = network->n_units;
  const int first_row = round_up(choice->n_features, kTileRows);
  std::copy_n((*network)[network->n_rows() - 2], n, hidden);
  for (int k = 0; k < count_of(choice->context); ++k) {
    add_scaled(hidden, (*network)[first_row + k], choice->context[k], n);
  }
  for (std::ptrdiff_t k = n; k < std::ptrdiff_t{choice->width()} * n; k += kFloatLanes) {
    floats_at(hidden + k) = floats_at(hidden + k - n);
  }
}

DPPL_KERNEL void add_outputs(float* const scores, float* const hidden, const Network* const network,
                             const int n_alternatives) {
  const int n = network->n_units;
  const float* const weights = (*network)[network->n_rows() - 1];
  for (std::ptrdiff_t k = 0; k < n_alternatives; ++k) {
    keep_where_positive(hidden + k * n, hidden + k * n, n);
    scores[k] += dot(hidden + k * n, weights, n);
  }
}

}  // namespace

Coefficients first_feature_alone(const int n_coefficients) {
  Coefficients coefficients(n_coefficients);
  coefficients[0] = 1;
  return coefficients;
}

std::vector<float> scores_of(const Choice& choice, const Coefficients& coefficients) {
  check_intact(coefficients.size() == choice.n_features * choice.covariates.size());
  std::vector<float> scores(choice.width());
  run_vectorised<sum_scores>(scores.data(), &choice, coefficients.data());
  return scores;
}

void Network::add_scores(const Choice& choice, float* const scores,
                         std::vector<float>& hidden) const {
  if (n_units == 0 || choice.n_alternatives == 0) return;
  check_intact(n_rows() == count_rows(choice.n_features, count_of(choice.context)));
  hidden.resize(static_cast<std::size_t>(choice.width()) * n_units);
  run_vectorised<start_units>(hidden.data(), this, &choice);
  add_product({hidden.data(), n_units}, {choice.values.data(), 1, choice.width()},
              {weights.data(), n_units}, {choice.width(), n_units, choice.n_features});
  run_vectorised<add_outputs>(scores, hidden.data(), this, choice.n_alternatives);
}

std::vector<double> scaled_covariates(const std::vector<double>& log_sizes,
                                      const CovariateRange& range) {
  const auto scaled = [](const double value, const double low, const double high) {
    if (!(low < high)) return 0.0;
    return (2 * std::clamp(value, low, high) - low - high) / (high - low);
  };
  return {1, scaled(log_sizes[0], range[0], range[1]), scaled(log_sizes[1], range[2], range[3])};
}

Choice Ranker::logit_terms(const Choice& choice) const {
  Choice terms = choice.with_squares();
  terms.covariates = scaled_covariates(choice.covariates, covariate_range);
  return terms;
}

std::vector<float> Ranker::scores(const Choice& choice) const {
  std::vector<float> scores = scores_of(logit_terms(choice), logit);
  std::vector<float> hidden;
  network.add_scores(choice, scores.data(), hidden);
  return scores;
}

std::vector<double> Ranker::next_log_probabilities(const Choice& choice) const {
  std::vector<float> scaled = scores(choice);
  for (float& score : scaled) score *= static_cast<float>(inverse_temperature);
  return log_probabilities(choice, scaled);
}

}  // namespace dppl::hybrid
