#pragma once

#include <algorithm>
#include <cstddef>

namespace dppl {

struct Interval {
  double lower;
  double upper;
};

// The central interval that holds `level` of the values, which it reorders.
inline Interval central_interval(double* const values, const std::size_t n, const double level) {
  const auto in_tail = static_cast<std::size_t>(static_cast<double>(n - 1) * (1 - level) / 2);
  std::nth_element(values, values + in_tail, values + n);
  const double lower = values[in_tail];
  std::nth_element(values + in_tail, values + (n - 1 - in_tail), values + n);
  return {lower, values[n - 1 - in_tail]};
}

}  // namespace dppl
