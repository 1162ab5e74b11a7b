#include "mixture/collapsed.h"

#include <cmath>

#include "common/simd/vectors.h"

namespace dppl {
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

void CollapsedDensity::add(const Cluster& cluster, const Catalogue& catalogue) {
  const double to_model_scale = 1 / cluster.unit;
  for (const Cell& cell : cluster.cells) {
    n_picks_ += cell.picks;
    if (cell.picks < kFewPicks) {
      exposures_by_picks_[cell.picks].push_back(cell.exposure * to_model_scale);
    } else {
      picks_and_exposure_.emplace_back(cell.picks, cell.exposure * to_model_scale);
    }
  }
  pool_size_and_exposure_.emplace_back(cluster.pooled_items(catalogue),
                                       cluster.pool_exposure * to_model_scale);
}

void CollapsedDensity::clear() {
  for (std::vector<double>& exposures : exposures_by_picks_) exposures.clear();
  picks_and_exposure_.clear();
  pool_size_and_exposure_.clear();
  n_picks_ = 0;
}

double CollapsedDensity::log_density(const double beta, const double speed) const {
  const double slowness = 1 / speed;
  double total = -n_picks_ * std::log(speed);
  for (int picks = 0; picks < kFewPicks; ++picks) {
    const std::vector<double>& exposures = exposures_by_picks_[picks];
    if (exposures.empty()) continue;
    const double log_rates =
        run_vectorised<sum_log_rates>(exposures.data(), count_of(exposures), slowness);
    total += count_of(exposures) * log_rising(beta, picks) - (beta + picks) * log_rates;
  }
  const double log_gamma_beta = log_gamma_function(beta);
  for (const auto& [picks, exposure] : picks_and_exposure_) {
    total += log_gamma_function(beta + picks) - log_gamma_beta -
             (beta + picks) * std::log1p(exposure * slowness);
  }
  for (const auto& [pooled, exposure] : pool_size_and_exposure_) {
    total -= pooled * beta * std::log1p(exposure * slowness);
  }
  return total;
}

double collapsed_log_density(const Cluster& cluster, const Catalogue& catalogue,
                             const double beta) {
  CollapsedDensity density;
  density.add(cluster, catalogue);
  return density.log_density(beta);
}

}  // namespace dppl
