#include "mixture/covariates/covariates.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "common/lists.h"
#include "common/numerics.h"

namespace dppl::mixture {

void Covariates::tilt(const int row, const int snapshot, const std::vector<double>& shares,
                      std::vector<double>& factors) const {
  factors.assign(shares.size(), 1);
  if (is_empty()) return;
  const int n_clusters = count_of(shares) - 1;
  const double* const x = design + static_cast<std::ptrdiff_t>(row) * n_columns;
  const double* own = coefficients + static_cast<std::ptrdiff_t>(snapshot) * n_clusters * n_columns;
  for (int k = 0; k < n_clusters; ++k, own += n_columns)
    factors[k] = shares[k] > 0 ? std::inner_product(x, x + n_columns, own, 0.0) : -kInfinity;
  const double highest = *std::max_element(factors.begin(), factors.end() - 1);
  double total = 0;
  for (int k = 0; k < n_clusters; ++k)
    total += shares[k] * (factors[k] = std::exp(factors[k] - highest));
  const double scale = std::accumulate(shares.begin(), shares.end() - 1, 0.0) / total;
  for (int k = 0; k < n_clusters; ++k) factors[k] *= scale;
}

}  // namespace dppl::mixture
