#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/algebra/float_kernels.h"

// A conditional logit: an alternative is chosen in proportion to exp(score), and its score is the
// sum over features f and covariates c of coefficient[f, c] * feature[f] * covariate[c].
namespace dppl::hybrid {

struct Choice {
  Choice() = default;
  Choice(const int n, const int features)
      : n_alternatives(n),
        n_features(features),
        values(static_cast<std::size_t>(round_up(n)) * features),
        counts(n) {}

  // A feature's value for each alternative.
  float* operator[](const int feature) { return values.data() + std::ptrdiff_t{feature} * width(); }
  const float* operator[](const int feature) const {
    return values.data() + std::ptrdiff_t{feature} * width();
  }
  int width() const { return round_up(n_alternatives); }
  double total_count() const { return std::accumulate(counts.begin(), counts.end(), 0.0); }

  int n_alternatives = 0;
  int n_features = 0;
  std::vector<float> values;
  std::vector<double> covariates{1};  // The same for all alternatives.
  std::vector<float> counts;          // How often each was chosen. May be fractions.
};

// Features vary fastest.
using Coefficients = std::vector<double>;

// Padded to the choice's width().
std::vector<float> scores_of(const Choice& choice, const Coefficients& coefficients);
std::vector<double> log_probabilities(const Choice& choice, const Coefficients& coefficients);

struct LogitFit {
  // Out of fold: fitted without the given choice.
  const Coefficients& without(const int choice) const { return by_fold[choice % by_fold.size()]; }

  Coefficients coefficients;
  std::vector<Coefficients> by_fold;
};

// The posterior mode under a normal prior around `centre`. Cross-validation picks the prior's
// precision among `precisions`, which are in falling order.
LogitFit fit_logit(const std::vector<Choice>& choices, const Coefficients& centre,
                   const std::vector<double>& precisions, const ExecutionContext& context);

}  // namespace dppl::hybrid
