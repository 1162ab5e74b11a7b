#include "mixture/comparisons/user_weights.h"

#include <cmath>
#include <cstddef>
#include <numeric>

#include "common/quantiles.h"

namespace dppl::mixture {

void UserWeightTable::set(const int user, UserDraws draws) const {
  const std::size_t n_draws = draws.thetas.size();
  std::vector<double> units(n_draws);
  for (int item = 0; item < n_items; ++item) {
    if (reference >= 0 && item != reference) continue;
    for (std::size_t d = 0; d < n_draws; ++d) units[d] += draws.weights[item * n_draws + d];
  }
  for (int item = 0; item < n_items; ++item) {
    double* const values = &draws.weights[item * n_draws];
    for (std::size_t d = 0; d < n_draws; ++d)
      values[d] = reference < 0 ? values[d] / units[d] : std::log(values[d] / units[d]);
    const std::size_t at = static_cast<std::size_t>(user) * n_items + item;
    mean[at] = std::accumulate(values, values + n_draws, 0.0) / static_cast<double>(n_draws);
    const Interval interval = central_interval(values, n_draws, level);
    lower[at] = interval.lower;
    upper[at] = interval.upper;
  }
}

}  // namespace dppl::mixture
