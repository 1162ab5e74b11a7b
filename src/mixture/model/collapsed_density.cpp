#include "mixture/model/collapsed_density.h"

#include <cmath>

#include "common/simd/vectors.h"

namespace dppl::mixture {
namespace {

DPPL_KERNEL double sum_log_rates(const double* const exposures, const int n, const double scale) {
  Doubles products{1, 1, 1, 1};
  Words exponents{};
  int k = 0;
  for (; k + 4 <= n; k += 4) {
    products *= 1 + doubles_at(exposures + k) * scale;
    take_exponent(products, exponents);
  }
  LogProduct rest;
  rest.multiply(products[0] * products[1] * products[2] * products[3]);
  const std::int64_t exponent =
      exponents[0] + exponents[1] + exponents[2] + exponents[3] - k * kExponentBias;
  for (; k < n; ++k) rest.multiply(1 + exposures[k] * scale);
  return rest.log() + kLog2 * static_cast<double>(exponent);
}

}  // namespace

void CollapsedDensity::add(const Component& component, const PlackettLuce& model) {
  const double to_model_scale = 1 / component.prior_rate;
  for (const Cell& cell : component.cells) add(cell.count, cell.exposure * to_model_scale);
  pool_size_and_exposure_.emplace_back(component.pooled_items(model),
                                       component.pool_exposure * to_model_scale);
}

void CollapsedDensity::clear() {
  for (std::vector<double>& exposures : exposures_by_count_) exposures.clear();
  count_and_exposure_.clear();
  pool_size_and_exposure_.clear();
  n_choices_ = 0;
}

double CollapsedDensity::log_density(const double beta, const double time_scale) const {
  const double inverse_scale = 1 / time_scale;
  double total = -n_choices_ * std::log(time_scale);
  for (int count = 0; count < kSmallCount; ++count) {
    const std::vector<double>& exposures = exposures_by_count_[count];
    if (exposures.empty()) continue;
    const double log_rates =
        run_vectorised<sum_log_rates>(exposures.data(), count_of(exposures), inverse_scale);
    total += count_of(exposures) * log_rising(beta, count) - (beta + count) * log_rates;
  }
  const double log_gamma_beta = log_gamma_function(beta);
  for (const auto& [count, exposure] : count_and_exposure_) {
    total += log_gamma_function(beta + count) - log_gamma_beta -
             (beta + count) * std::log1p(exposure * inverse_scale);
  }
  for (const auto& [pooled, exposure] : pool_size_and_exposure_) {
    total -= pooled * beta * std::log1p(exposure * inverse_scale);
  }
  return total;
}

double collapsed_log_density(const Component& component, const PlackettLuce& model,
                             const double beta) {
  CollapsedDensity density;
  density.add(component, model);
  return density.log_density(beta);
}

}  // namespace dppl::mixture
