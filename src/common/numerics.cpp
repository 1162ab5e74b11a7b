#include "common/numerics.h"

#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/tools/minima.hpp>

namespace dppl {

double log_gamma_function(const double x) {
  using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return boost::math::lgamma(x, InDouble());
}

double log_rising(const double x, const double n) {
  if (n == 0) return 0;
  constexpr double kStirlingIsExact = 1e4;
  if (x < kStirlingIsExact) return log_gamma_function(x + n) - log_gamma_function(x);
  // The difference of two Stirling series, arranged so that their large terms never meet.
  return (x - 0.5) * std::log1p(n / x) + n * (std::log(x + n) - 1) - n / (12 * x * (x + n));
}

double find_maximum(const std::function<double(double)>& function, const double low,
                    const double high) {
  constexpr int kBits = 14;
  const auto cost = [&](const double x) { return -function(x); };
  return boost::math::tools::brent_find_minima(cost, low, high, kBits).first;
}

}  // namespace dppl
