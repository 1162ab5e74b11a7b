#include "ccrm/exponent.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "common/lists.h"
#include "common/simd/vector_math.h"

namespace dppl::ccrm {
namespace {

constexpr int kLanes = 4;

double plain_exponent(const double sigma, const double interest) {
  const double log_base = std::log1p(interest);
  return sigma == 0 ? log_base : std::expm1(sigma * log_base) / sigma;
}

DPPL_KERNEL void add_hazards(const double* const node, double* const hazard, const int n,
                             const double shape, const double interest) {
  for (int i = 0; i < n; i += kLanes) {
    Doubles term = doubles_at(node + i) * interest;
    take_log1p(term);
    doubles_at(hazard + i) += shape * term;
  }
}

DPPL_KERNEL double integrate(const double* const node, const double* const weight,
                             const double* const hazard, const int n, const double shape,
                             const double interest) {
  Doubles sum{};
  for (int i = 0; i < n; i += kLanes) {
    Doubles term = doubles_at(node + i) * interest;
    take_log1p(term);
    term = -(doubles_at(hazard + i) + shape * term);
    take_expm1(term);
    sum -= doubles_at(weight + i) * term;
  }
  return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

}  // namespace

Exponent::Exponent(const double sigma, const std::vector<double>& shape,
                   const std::vector<double>& interest)
    : sigma_(sigma) {
  if (shape.empty()) {
    value_ = plain_exponent(sigma, interest.front());
    return;
  }
  double slope = 1;
  for (std::size_t k = 0; k < shape.size(); ++k) slope += (shape[k] + 1) * interest[k];
  const double power = 1 - sigma;
  const double step = 0.4 / std::sqrt(1 + power / 4);
  const double high = std::log(power + 8 * std::sqrt(power) + 25);
  // Below `low`, either the integrand is a power of x, or it is negligible.
  double low = std::log(1e-7 / slope);
  if (sigma < 0) low = std::max(low, std::log(power) - 1 + 25 / sigma);
  const double log_constant = std::log(step) - log_gamma_function(power);
  const int n_nodes = (static_cast<int>((high - low) / step) / kLanes + 1) * kLanes;
  for (int i = 0; i < n_nodes; ++i) {
    const double log_x = low + step * i;
    node_.push_back(std::exp(log_x));
    weight_.push_back(std::exp(log_constant - sigma * log_x - node_.back()));
  }
  // The first node also stands for the geometric series of those below it.
  weight_.front() /= -std::expm1(-power * step);
  hazard_.resize(n_nodes);
  for (std::size_t k = 0; k < shape.size(); ++k) add(shape[k], interest[k]);
  value_ = value_with(0, 0);
}

void Exponent::add(const double shape, const double interest) {
  run_vectorised<add_hazards>(node_.data(), hazard_.data(), count_of(node_), shape, interest);
}

void Exponent::take_out(const double shape, const double interest) { add(-shape, interest); }

double Exponent::value_with(const double shape, const double interest) const {
  if (node_.empty()) return plain_exponent(sigma_, interest);
  return run_vectorised<integrate>(node_.data(), weight_.data(), hazard_.data(), count_of(node_),
                                   shape, interest);
}

void Exponent::put_in(const double shape, const double interest) { add(shape, interest); }

}  // namespace dppl::ccrm
