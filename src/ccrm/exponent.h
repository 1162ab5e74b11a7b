#pragma once

#include <vector>

namespace dppl::ccrm {

// The Laplace exponent psi at alpha = tau = 1: the expected number of items that anyone has, when
// the users' total interest in each feature is `interest`. Its relative error is about 1e-9, or
// 1e-7 with sigma near 1.
class Exponent {
 public:
  // Without shapes there is no compounding, and one interest.
  Exponent(double sigma, const std::vector<double>& shape, const std::vector<double>& interest);

  double value() const { return value_; }

  // Takes out a feature that has these values, so that others can be tried at little cost.
  void take_out(double shape, double interest);
  double value_with(double shape, double interest) const;
  void put_in(double shape, double interest);

 private:
  void add(double shape, double interest);

  double sigma_;
  double value_ = 0;
  // The trapezoid rule in log(x), where it converges geometrically. Empty without compounding.
  std::vector<double> node_;
  std::vector<double> weight_;
  std::vector<double> hazard_;  // Minus the log of the chance that nobody has an item of level x.
};

}  // namespace dppl::ccrm
