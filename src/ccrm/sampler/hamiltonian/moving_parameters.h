#pragma once

#include <Eigen/Core>

#include "ccrm/model/parameters.h"
#include "common/random/rng.h"

// Each feature's parameters along a Hamiltonian trajectory. Every `slopes` is that of the rest of
// the log density, along the parameters' logarithms.
namespace dppl::ccrm {

// The z for which softplus(z)^2 is `square`.
double position_of(double square);

// A trajectory is reversible only if its scales and masses are free of the values that it moves. So
// they follow a guide: an auxiliary log-normal draw around those values, which stays fixed.
class Guide {
 public:
  Guide(const Eigen::ArrayXd& values, Rng& rng);

  Eigen::ArrayXd values() const { return logs_.exp(); }
  double log_density(const Eigen::ArrayXd& values) const;
  Eigen::ArrayXd slopes(const Eigen::ArrayXd& values) const;

 private:
  Eigen::ArrayXd logs_;
};

// The gamma shapes of one side's factors. Each is softplus(z)^2, which makes the information that a
// row holds about z nearly constant.
class MovingShapes {
 public:
  MovingShapes(const Eigen::ArrayXd& shapes, const LogNormal& prior, int n_rows, Rng& rng);

  const Eigen::ArrayXd& values() const { return values_; }
  const Guide& guide() const { return guide_; }
  // How far the factors' positions spread under these shapes, against the guide's.
  Eigen::ArrayXd stretch() const;

  void drift(double time);
  void kick(double time, const Eigen::ArrayXd& slopes, const Eigen::ArrayXd& stretch_slopes);
  double log_density() const;

 private:
  Eigen::ArrayXd sigmoid() const { return 1 / (1 + (-position_).exp()); }

  LogNormal prior_;
  double mass_;
  Eigen::ArrayXd values_;
  Guide guide_;
  Eigen::ArrayXd position_;
  Eigen::ArrayXd velocity_;
};

// The features' total interest, which moves on the log scale.
class MovingInterest {
 public:
  MovingInterest(const Eigen::ArrayXd& interest, const LogNormal& prior, const Eigen::ArrayXd& mass,
                 Rng& rng);

  const Eigen::ArrayXd& values() const { return values_; }
  const Guide& guide() const { return guide_; }

  void drift(const double time) { values_ *= (time * velocity_).exp(); }
  void kick(double time, const Eigen::ArrayXd& slopes);
  double log_density() const;

 private:
  LogNormal prior_;
  Eigen::ArrayXd mass_;
  Eigen::ArrayXd values_;
  Guide guide_;
  Eigen::ArrayXd velocity_;
};

}  // namespace dppl::ccrm
