#include "mixture/covariates/horseshoe.h"

#include <algorithm>
#include <cmath>

#include "common/lists.h"
#include "common/random/slice_sampler.h"
#include "mixture/options.h"

namespace dppl::mixture {
namespace {

double variance_at(const double log_scale) {
  const double raised =
      Options::kMinEffectScale * Options::kMinEffectScale + std::exp(2 * log_scale);
  return 1 / (1 / raised + 1 / (Options::kMaxEffectScale * Options::kMaxEffectScale));
}

// The density of the logarithm of a half-Cauchy value.
double log_half_cauchy(const double x) { return -std::log(std::cosh(x)); }

}  // namespace

Horseshoe::Horseshoe(const std::vector<int>& term_of_column)
    : term_(term_of_column), log_local_(*std::max_element(term_.begin(), term_.end()) + 1) {}

double Horseshoe::variance(const int column) const {
  return term_[column] < 0 ? Options::kInterceptScale * Options::kInterceptScale
                           : variance_at(log_global_ + log_local_[term_[column]]);
}

double Horseshoe::rescale(const int term, const double step) {
  double& value = term < 0 ? log_global_ : log_local_[term];
  const double before = value - (term < 0 ? std::log(Options::kGlobalEffectScale) : 0);
  value += step;
  return log_half_cauchy(before + step) - log_half_cauchy(before);
}

void Horseshoe::draw_scales(const std::vector<double>& sums_of_squares, const int n_values,
                            Rng& rng) {
  std::vector<double> sums(log_local_.size());
  std::vector<double> counts(sums.size());
  for (int column = 0; column < count_of(term_); ++column) {
    if (term_[column] < 0) continue;
    sums[term_[column]] += sums_of_squares[column];
    counts[term_[column]] += n_values;
  }
  const auto log_likelihood = [&](const int term, const double log_scale) {
    const double variance = variance_at(log_scale);
    return -(counts[term] * std::log(variance) + sums[term] / variance) / 2;
  };
  constexpr double kWidth = 2;
  for (int term = 0; term < count_of(sums); ++term) {
    const auto log_density = [&](const double x) {
      return log_half_cauchy(x) + log_likelihood(term, log_global_ + x);
    };
    log_local_[term] = slice_sample(log_local_[term], kWidth, log_density, rng);
  }
  const auto log_density = [&](const double x) {
    double total = log_half_cauchy(x - std::log(Options::kGlobalEffectScale));
    for (int term = 0; term < count_of(sums); ++term)
      total += log_likelihood(term, x + log_local_[term]);
    return total;
  };
  log_global_ = slice_sample(log_global_, kWidth, log_density, rng);
}

}  // namespace dppl::mixture
