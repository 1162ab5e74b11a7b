#include "ccrm/sampler/hamiltonian/moving_parameters.h"

#include <cmath>

#include "ccrm/options.h"
#include "common/softplus.h"

namespace dppl::ccrm {
namespace {

using Array = Eigen::ArrayXd;

constexpr double kGuideVariance = options::kGuideSd * options::kGuideSd;

Array draw_normals(const Eigen::Index n, Rng& rng) {
  Array draws(n);
  for (Eigen::Index k = 0; k < n; ++k) draws[k] = rng.normal();
  return draws;
}

double log_prior(const LogNormal& prior, const Array& values) {
  return values.log().unaryExpr([&](const double x) { return prior.log_density(x); }).sum();
}

Array prior_slopes(const LogNormal& prior, const Array& values) {
  return (prior.mean - values.log()) / (prior.sd * prior.sd);
}

// The left tail of a factor's position has the scale 1 / (2 shape), and the rest about 1.
Array spread(const Array& shapes) { return 1 + 0.5 / shapes; }

}  // namespace

double position_of(const double square) { return inverse_softplus(std::sqrt(square)); }

Guide::Guide(const Array& values, Rng& rng)
    : logs_(values.log() + options::kGuideSd * draw_normals(values.size(), rng)) {}

double Guide::log_density(const Array& values) const {
  return -(logs_ - values.log()).square().sum() / (2 * kGuideVariance);
}

Array Guide::slopes(const Array& values) const { return (logs_ - values.log()) / kGuideVariance; }

MovingShapes::MovingShapes(const Array& shapes, const LogNormal& prior, const int n_rows, Rng& rng)
    : prior_(prior),
      mass_(options::kShapeMassPerRow * n_rows + 1 / kGuideVariance + 1 / (prior.sd * prior.sd)),
      values_(shapes),
      guide_(shapes, rng),
      position_(shapes.unaryExpr(&position_of)),
      velocity_(draw_normals(shapes.size(), rng) / std::sqrt(mass_)) {}

Array MovingShapes::stretch() const { return spread(values_) / spread(guide_.values()); }

void MovingShapes::drift(const double time) {
  position_ += time * velocity_;
  values_ = position_.exp().log1p().square();
}

void MovingShapes::kick(const double time, const Array& slopes, const Array& stretch_slopes) {
  const Array total = slopes + stretch_slopes * (1 / spread(values_) - 1) +
                      prior_slopes(prior_, values_) + guide_.slopes(values_);
  velocity_ += time / mass_ * ((2 * total - 1) * sigmoid() / values_.sqrt() + 1 - sigmoid());
}

double MovingShapes::log_density() const {
  const double log_jacobian = (sigmoid() / values_.sqrt()).log().sum();
  return log_prior(prior_, values_) + guide_.log_density(values_) + log_jacobian -
         mass_ * velocity_.square().sum() / 2;
}

MovingInterest::MovingInterest(const Array& interest, const LogNormal& prior, const Array& mass,
                               Rng& rng)
    : prior_(prior),
      mass_(mass + 1 / kGuideVariance + 1 / (prior.sd * prior.sd)),
      values_(interest),
      guide_(interest, rng),
      velocity_(draw_normals(interest.size(), rng) / mass_.sqrt()) {}

void MovingInterest::kick(const double time, const Array& slopes) {
  velocity_ += time / mass_ * (slopes + prior_slopes(prior_, values_) + guide_.slopes(values_));
}

double MovingInterest::log_density() const {
  return log_prior(prior_, values_) + guide_.log_density(values_) -
         (mass_ * velocity_.square()).sum() / 2;
}

}  // namespace dppl::ccrm
