#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>

namespace dppl {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kLog2 = 0.693147180559945309;
constexpr double kPi = 3.14159265358979324;

// The fields of an IEEE double.
constexpr int kMantissaWidth = 52;
constexpr std::int64_t kExponentBias = 1023;
constexpr std::int64_t kMantissaMask = (std::int64_t{1} << kMantissaWidth) - 1;
constexpr std::int64_t kBitsOfOne = kExponentBias << kMantissaWidth;

// log Gamma(x) for x > 0. Unlike std::lgamma, it writes to no global, so threads can share it.
double log_gamma_function(double x);

// log of x (x + 1) ... (x + n - 1), accurate also where x dwarfs n.
double log_rising(double x, double n);

// Where between `low` and `high` the function peaks, to about four digits.
double find_maximum(const std::function<double(double)>& function, double low, double high);

inline double log_sum_exp(const double a, const double b) {
  const double high = std::max(a, b);
  return high == -kInfinity ? high : high + std::log1p(std::exp(std::min(a, b) - high));
}

// The sum of the logarithms of positive numbers, at the price of a multiplication each.
class LogProduct {
 public:
  void multiply(const double factor) {
    mantissa_ *= factor;
    std::int64_t bits = 0;
    std::memcpy(&bits, &mantissa_, sizeof bits);
    exponent_ += (bits >> kMantissaWidth) - kExponentBias;
    bits = (bits & kMantissaMask) | kBitsOfOne;
    std::memcpy(&mantissa_, &bits, sizeof bits);
  }
  double log() const { return std::log(mantissa_) + kLog2 * static_cast<double>(exponent_); }

 private:
  double mantissa_ = 1;
  std::int64_t exponent_ = 0;
};

}  // namespace dppl
