#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/floats.h"

// A conditional logit: an option is picked in proportion to exp(score), and its score is the sum
// over features f and contexts c of weight[f, c] * feature[f] * context[c].
namespace dppl::hybrid {

struct Choice {
  Choice() = default;
  Choice(const int options, const int features)
      : n_options(options),
        n_features(features),
        values(static_cast<std::size_t>(round_up(options)) * features),
        picks(options) {}

  // A feature's value for each option.
  float* operator[](const int feature) { return values.data() + std::ptrdiff_t{feature} * width(); }
  const float* operator[](const int feature) const {
    return values.data() + std::ptrdiff_t{feature} * width();
  }
  int width() const { return round_up(n_options); }
  double total_picks() const { return std::accumulate(picks.begin(), picks.end(), 0.0); }

  int n_options = 0;
  int n_features = 0;
  std::vector<float> values;
  std::vector<double> context{1};  // What all the options share.
  std::vector<float> picks;        // How much each option was picked.
};

// Features vary fastest.
using Weights = std::vector<double>;

// Padded like a feature.
std::vector<float> scores_of(const Choice& choice, const Weights& weights);
std::vector<double> log_chances(const Choice& choice, const Weights& weights);

struct LogitFit {
  // Weights that were fitted without the given choice.
  const Weights& without(const int choice) const { return by_fold[choice % by_fold.size()]; }

  Weights weights;
  std::vector<Weights> by_fold;
};

// The posterior mode under a normal prior around `centre`. Cross-validation picks the prior's
// precision among `precisions`, which fall.
LogitFit fit_logit(const std::vector<Choice>& choices, const Weights& centre,
                   const std::vector<double>& precisions, const ExecutionContext& work);

}  // namespace dppl::hybrid
