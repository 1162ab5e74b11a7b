#include "mixture/plackett_luce/tie_probability.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "common/lists.h"
#include "common/numerics.h"
#include "common/simd/vector_math.h"

namespace dppl::mixture {
namespace {

// log((1 - exp(-y)) / y) = -y / 2 + the sum of these times y^2, y^4, ...; for y < 1, to 1e-12.
constexpr std::array<double, 6> kSeries{1.0 / 24,       -1.0 / 2880,     1.0 / 181440,
                                        -1.0 / 9676800, 1.0 / 479001600, -691.0 / 15692092416000};

// Vectors are filled up with this ratio, whose item has arrived at any x.
constexpr double kCertainRatio = 1e100;

// The log probability that all items have arrived by x: the sum of log(1 - exp(-ratio x)).
DPPL_KERNEL double log_all_arrived(const double* const ratios, const int n_blocks, const double x) {
  Doubles products{1, 1, 1, 1};
  Words exponents{};
  for (int block = 0; block < n_blocks; ++block) {
    Doubles term = doubles_at(ratios, block) * -x;
    take_expm1(term);
    products *= -term;
    take_exponent(products, exponents);
  }
  const std::int64_t exponent = exponents[0] + exponents[1] + exponents[2] + exponents[3] -
                                kExponentBias * kColumnBlock * n_blocks;
  return std::log(products[0] * products[1] * products[2] * products[3]) +
         kLog2 * static_cast<double>(exponent);
}

// Its derivative in log(x): the sum of y / (exp(y) - 1), with y = ratio x.
DPPL_KERNEL double arrival_slope(const double* const ratios, const int n_blocks, const double x) {
  Doubles sums{};
  for (int block = 0; block < n_blocks; ++block) {
    Doubles negated = doubles_at(ratios, block) * -x;
    clamp_below(negated, -80);
    Doubles term = negated;
    take_expm1(term);
    sums += negated * (1 + term) / term;
  }
  return sums[0] + sums[1] + sums[2] + sums[3];
}

// That two items both come ahead of a mass of 1.
double probability_of_two(const double a, const double b) {
  return a / (1 + a) * (b / (1 + b) * (2 + a + b) / (1 + a + b));
}

}  // namespace

// With x = R u, the integrand is smooth and log-concave in log(x), where the trapezoid rule
// converges geometrically. Light items enter through their power sums, at no cost per node.
double TieProbability::log_prob_of_tie(const std::vector<double>& ratios) {
  const int n = count_of(ratios);
  if (n == 1) return -std::log1p(1 / ratios[0]);
  if (n == 2) return std::log(probability_of_two(ratios[0], ratios[1]));
  // Outside these bounds, the closed form's products could leave the range of a double.
  if (const auto is_moderate = [](const double ratio) { return ratio > 1e-50 && ratio < 1e50; };
      n == 3 && std::all_of(ratios.begin(), ratios.end(), is_moderate)) {
    const double a = ratios[0];
    const double b = ratios[1];
    const double c = ratios[2];
    return std::log((a * probability_of_two(b, c) + b * probability_of_two(a, c) +
                     c * probability_of_two(a, b)) /
                    (1 + a + b + c));
  }

  const double farthest = n + 30 + 8 * std::sqrt(n);
  std::array<double, kSeries.size()> power_sums{};
  double light_sum = 0;
  LogProduct light_product;
  large_.clear();
  for (const double ratio : ratios) {
    if (ratio * farthest >= 1) {
      large_.push_back(ratio);
      continue;
    }
    light_sum += ratio;
    light_product.multiply(ratio);
    double power = 1;
    for (double& sum : power_sums) sum += power *= ratio * ratio;
  }
  const int n_light = n - count_of(large_);
  const int n_blocks = padded_width(count_of(large_)) / kColumnBlock;
  large_.resize(padded_width(count_of(large_)), kCertainRatio);
  const auto log_integrand = [&](const double log_x, const double x) {
    double series = 0;
    for (int k = count_of(kSeries) - 1; k >= 0; --k) {
      series = (series + kSeries.at(k) * power_sums.at(k)) * x * x;
    }
    const double total = (n_light + 1) * log_x - x * (1 + light_sum / 2) + series;
    return n_blocks == 0 ? total
                         : total + run_vectorised<log_all_arrived>(large_.data(), n_blocks, x);
  };

  // The mode solves x = 1 + sum of y / (exp(y) - 1), with y = ratio x. Bisect for it, roughly.
  const double step = std::min(0.25, 0.6 / std::sqrt(n + 1));
  double low = 1;
  double high = n + 1;
  while (high > low * (1 + 4 * step)) {
    const double x = std::sqrt(low * high);
    const double slope = 1 - x + n_light - light_sum * x / 2 +
                         run_vectorised<arrival_slope>(large_.data(), n_blocks, x);
    (slope > 0 ? low : high) = x;
  }
  const double centre = std::log(low * high) / 2;
  const double peak = log_integrand(centre, std::exp(centre));
  double sum = 1;
  for (const double direction : {-step, step}) {
    const double growth = std::exp(direction);
    double x = std::exp(centre);
    double term = 1;
    for (int node = 1; term > 1e-13 * sum; ++node) {
      x *= growth;
      sum += term = std::exp(log_integrand(centre + node * direction, x) - peak);
    }
  }
  return light_product.log() + peak + std::log(sum * step);
}

double TieProbability::log_prob(const WeightRows rows, const int column,
                                const std::vector<int>& tie_starts, double left) {
  double total = 0;
  for (int tie = count_of(tie_starts) - 2; tie >= 0; --tie) {
    ratios_.clear();
    const double after = left;
    for (int k = tie_starts[tie]; k < tie_starts[tie + 1]; ++k) {
      ratios_.push_back(rows[k][column] / after);
      left += rows[k][column];
    }
    total += log_prob_of_tie(ratios_);
  }
  return total;
}

double TieProbability::log_bound(const WeightRows rows, const int column,
                                 const std::vector<int>& tie_starts, double left) {
  LogProduct bound;
  for (int tie = count_of(tie_starts) - 2; tie >= 0; --tie) {
    const double inverse = 1 / left;
    for (int k = tie_starts[tie]; k < tie_starts[tie + 1]; ++k) {
      bound.multiply(rows[k][column] * inverse);
      left += rows[k][column];
    }
  }
  return bound.log();
}

}  // namespace dppl::mixture
