#include "ccrm/model/laplace_exponent.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "common/lists.h"
#include "common/simd/vector_math.h"

namespace dppl::ccrm {
namespace {

constexpr int kNodesPerVector = 4;

double closed_form(const double sigma, const double interest) {
  const double log_rate = std::log1p(interest);
  return sigma == 0 ? log_rate : std::expm1(sigma * log_rate) / sigma;
}

DPPL_KERNEL void add_hazards(const double* const node, double* const hazard, const int n,
                             const double shape, const double interest) {
  for (int i = 0; i < n; i += kNodesPerVector) {
    Doubles term = doubles_at(node + i) * interest;
    take_log1p(term);
    doubles_at(hazard + i) += shape * term;
  }
}

DPPL_KERNEL double integrate(const double* const node, const double* const quadrature_weight,
                             const double* const hazard, const int n, const double shape,
                             const double interest) {
  Doubles sum{};
  for (int i = 0; i < n; i += kNodesPerVector) {
    Doubles term = doubles_at(node + i) * interest;
    take_log1p(term);
    term = -(doubles_at(hazard + i) + shape * term);
    take_expm1(term);
    sum -= doubles_at(quadrature_weight + i) * term;
  }
  return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

}  // namespace

LaplaceExponent::LaplaceExponent(const double sigma, const std::vector<double>& shape,
                                 const std::vector<double>& interest)
    : sigma_(sigma) {
  if (shape.empty()) {
    value_ = closed_form(sigma, interest.front());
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
  const int n_nodes = round_up(static_cast<int>((high - low) / step) + 1, kNodesPerVector);
  for (int i = 0; i < n_nodes; ++i) {
    const double log_x = low + step * i;
    node_.push_back(std::exp(log_x));
    quadrature_weight_.push_back(std::exp(log_constant - sigma * log_x - node_.back()));
  }
  // The first node also stands for the geometric series of those below it.
  quadrature_weight_.front() /= -std::expm1(-power * step);
  hazard_.resize(n_nodes);
  for (std::size_t k = 0; k < shape.size(); ++k) add_feature(shape[k], interest[k]);
  value_ = value_with(0, 0);
}

void LaplaceExponent::add_feature(const double shape, const double interest) {
  run_vectorised<add_hazards>(node_.data(), hazard_.data(), count_of(node_), shape, interest);
}

void LaplaceExponent::remove_feature(const double shape, const double interest) {
  add_feature(-shape, interest);
}

double LaplaceExponent::value_with(const double shape, const double interest) const {
  if (node_.empty()) return closed_form(sigma_, interest);
  return run_vectorised<integrate>(node_.data(), quadrature_weight_.data(), hazard_.data(),
                                   count_of(node_), shape, interest);
}

}  // namespace dppl::ccrm
