#pragma once

#include <vector>

#include "ccrm/model/parameters.h"

namespace dppl::ccrm {

// The Laplace exponent psi at alpha = tau = 1: the expected number of items that anyone has, when
// the users' total interest in each feature is `interest`. Its relative error is about 1e-9, or
// 1e-7 with sigma near 1.
class LaplaceExponent {
 public:
  explicit LaplaceExponent(const Parameters& parameters);

  double value() const { return value_; }

  // With a feature removed, value_with() tries other values for it in time that is free of the
  // rank.
  void remove_feature(ItemFeature feature);
  double value_with(ItemFeature feature) const;
  void add_feature(ItemFeature feature);

 private:
  double sigma_;
  double tilt_;
  double value_ = 0;
  // The trapezoid rule in log(x), where it converges geometrically. Empty without compounding.
  std::vector<double> node_;
  std::vector<double> quadrature_weight_;
  std::vector<double> hazard_;   // -log P(nobody has an item of base weight x)
  std::vector<double> damping_;  // -log of what the tilt multiplies the intensity by
};

}  // namespace dppl::ccrm
