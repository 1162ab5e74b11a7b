#include "common/random/rng.h"

#include <boost/random/binomial_distribution.hpp>

namespace dppl {
namespace {

ExponentialStrips make_exponential_strips() noexcept {
  constexpr double kTailStart = 7.69711747013104972;
  ExponentialStrips strips{};
  strips.width[0] = kTailStart + 1;
  strips.width[1] = kTailStart;
  strips.height[1] = std::exp(-kTailStart);
  const double area = strips.width[0] * strips.height[1];
  for (std::size_t i = 2; i < ExponentialStrips::kCount; ++i) {
    strips.height[i] = strips.height[i - 1] + area / strips.width[i - 1];
    strips.width[i] = -std::log(strips.height[i]);
  }
  strips.height.back() = 1;
  return strips;
}

// Marsaglia and Tsang (2000), for a shape of at least 1.
double gamma_from_normal(const double shape, Rng& rng) {
  const double centre = shape - 1.0 / 3;
  const double spread = 1 / std::sqrt(9 * centre);
  while (true) {
    const double x = rng.normal();
    const double root = 1 + spread * x;
    if (root <= 0) continue;
    const double cube = root * root * root;
    const double u = rng.uniform();
    if (u < 1 - 0.0331 * (x * x) * (x * x) ||
        std::log(u) < x * x / 2 + centre * (1 - cube + std::log(cube))) {
      return centre * cube;
    }
  }
}

}  // namespace

const ExponentialStrips kExponentialStrips = make_exponential_strips();

double Rng::exponential_edge(const std::size_t strip, const double x) {
  if (strip == 0) return kExponentialStrips.width[1] - std::log(uniform());
  const double low = kExponentialStrips.height[strip];
  const double high = kExponentialStrips.height[strip + 1];
  const double height = low + uniform() * (high - low);
  // The curve lies above its tangents, which decide most cases without an exponential.
  const bool under =
      height < high * (1 - (x - kExponentialStrips.width[strip + 1])) || height < std::exp(-x);
  return under ? x : -std::log(uniform());
}

double Rng::gamma(const double shape) {
  if (shape >= 1) return gamma_from_normal(shape, *this);
  constexpr double kUnderflow = -750;
  const double log_factor = -exponential() / shape;
  if (log_factor < kUnderflow) return 0;
  return gamma_from_normal(shape + 1, *this) * std::exp(log_factor);
}

double Rng::log_gamma(const double shape) {
  if (shape >= 1) return std::log(gamma_from_normal(shape, *this));
  const double log_factor = -exponential() / shape;
  return std::log(gamma_from_normal(shape + 1, *this)) + log_factor;
}

int Rng::binomial(const int n, const double probability) {
  if (probability <= 0 || probability >= 1) return probability <= 0 ? 0 : n;
  return boost::random::binomial_distribution<int>(n, probability)(*this);
}

std::pair<double, double> beta_shares(const double shape_x, const double shape_y, Rng& rng) {
  if (shape_y <= 0) return {1, 0};
  const double log_x = rng.log_gamma(shape_x);
  const double log_odds = log_x - rng.log_gamma(shape_y);
  return {1 / (1 + std::exp(-log_odds)), 1 / (1 + std::exp(log_odds))};
}

}  // namespace dppl
