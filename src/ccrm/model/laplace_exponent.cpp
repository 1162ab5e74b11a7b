#include "ccrm/model/laplace_exponent.h"

#include <algorithm>
#include <cmath>

#include "common/lists.h"
#include "common/simd/vector_math.h"

namespace dppl::ccrm {
namespace {

constexpr int kNodesPerVector = 4;

double closed_form(const double sigma, const double interest) {
  const double log_rate = std::log1p(interest);
  return sigma == 0 ? log_rate : std::expm1(sigma * log_rate) / sigma;
}

// Adds one feature's terms at a vector of nodes.
DPPL_KERNEL void add_terms(const double* const node, const ItemFeature& feature, const double tilt,
                           Doubles& hazard, Doubles& damping) {
  const Doubles exposure = doubles_at(node) * feature.interest;
  Doubles tilted = exposure * tilt;
  Doubles odds = exposure / (1 + tilted);
  take_log1p(tilted);
  take_log1p(odds);
  hazard += feature.shape * odds;
  damping += feature.shape * tilted;
}

DPPL_KERNEL void add_to_nodes(const double* const node, double* const hazards,
                              double* const dampings, const int n, const ItemFeature feature,
                              const double tilt) {
  for (int i = 0; i < n; i += kNodesPerVector) {
    Doubles hazard = doubles_at(hazards + i);
    Doubles damping = doubles_at(dampings + i);
    add_terms(node + i, feature, tilt, hazard, damping);
    doubles_at(hazards + i) = hazard;
    doubles_at(dampings + i) = damping;
  }
}

DPPL_KERNEL double integrate(const double* const node, const double* const quadrature_weight,
                             const double* const hazards, const double* const dampings, const int n,
                             const ItemFeature feature, const double tilt) {
  Doubles sum{};
  for (int i = 0; i < n; i += kNodesPerVector) {
    Doubles hazard = doubles_at(hazards + i);
    Doubles damping = doubles_at(dampings + i);
    add_terms(node + i, feature, tilt, hazard, damping);
    Doubles less_seen = -hazard;
    Doubles kept = -damping;
    take_expm1(less_seen);
    take_exp(kept);
    sum -= doubles_at(quadrature_weight + i) * kept * less_seen;
  }
  return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

}  // namespace

LaplaceExponent::LaplaceExponent(const Parameters& parameters)
    : sigma_(parameters.sigma), tilt_(parameters.tilt) {
  const int rank = count_of(parameters.item_shape);
  if (rank == 0) {
    value_ = closed_form(sigma_, parameters.interest.front());
    return;
  }
  double slope = 1;
  double max_rate = 1;  // The tilted intensity falls no faster than exp(-max_rate x).
  for (int k = 0; k < rank; ++k) {
    const auto [shape, interest] = parameters.item_feature(k);
    slope += (shape + 1) * interest * (1 + tilt_);
    max_rate += shape * interest * tilt_;
  }
  const double power = 1 - sigma_;
  const double step = 0.4 / std::sqrt(1 + power / 4);
  const double high = std::log(power + 8 * std::sqrt(power) + 25);
  // Below `low`, either the integrand is a power of x, or it is negligible.
  double low = std::log(1e-7 / slope);
  if (sigma_ < 0) low = std::max(low, std::log(power / max_rate) - 1 + 25 / sigma_);
  const double log_constant = std::log(step) - log_gamma_function(power);
  const int n_nodes = round_up(static_cast<int>((high - low) / step) + 1, kNodesPerVector);
  for (int i = 0; i < n_nodes; ++i) {
    const double log_x = low + step * i;
    node_.push_back(std::exp(log_x));
    quadrature_weight_.push_back(std::exp(log_constant - sigma_ * log_x - node_.back()));
  }
  // The first node also stands for the geometric series of those below it.
  quadrature_weight_.front() /= -std::expm1(-power * step);
  hazard_.resize(n_nodes);
  damping_.resize(n_nodes);
  for (int k = 0; k < rank; ++k) add_feature(parameters.item_feature(k));
  value_ = value_with({});
}

void LaplaceExponent::add_feature(const ItemFeature feature) {
  run_vectorised<add_to_nodes>(node_.data(), hazard_.data(), damping_.data(), count_of(node_),
                               feature, tilt_);
}

void LaplaceExponent::remove_feature(const ItemFeature feature) {
  add_feature({-feature.shape, feature.interest});
}

double LaplaceExponent::value_with(const ItemFeature feature) const {
  if (node_.empty()) return closed_form(sigma_, feature.interest);
  return run_vectorised<integrate>(node_.data(), quadrature_weight_.data(), hazard_.data(),
                                   damping_.data(), count_of(node_), feature, tilt_);
}

}  // namespace dppl::ccrm
