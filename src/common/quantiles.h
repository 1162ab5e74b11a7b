#pragma once

#include <algorithm>
#include <cstddef>

namespace dppl {

struct Interval {
  double lower;
  double upper;
};

// As R's quantile() gives it by default. Reorders the values.
inline double quantile(double* const values, const std::size_t n, const double probability) {
  const double position = static_cast<double>(n - 1) * probability;
  const auto below = static_cast<std::size_t>(position);
  std::nth_element(values, values + below, values + n);
  if (below + 1 == n) return values[below];
  const double above = *std::min_element(values + below + 1, values + n);
  return values[below] + (position - static_cast<double>(below)) * (above - values[below]);
}

// The central interval that holds `level` of the values, which it reorders.
inline Interval central_interval(double* const values, const std::size_t n, const double level) {
  return {quantile(values, n, (1 - level) / 2), quantile(values, n, (1 + level) / 2)};
}

}  // namespace dppl
