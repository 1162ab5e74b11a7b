#pragma once

#include <vector>

#include <Eigen/Core>

#include "ccrm/model/side.h"
#include "ccrm/sampler/hamiltonian/link_gradient.h"
#include "ccrm/sampler/hamiltonian/moving_parameters.h"
#include "common/random/rng.h"

namespace dppl::ccrm {

// One side's factors and their shapes along a Hamiltonian trajectory. The base weights stay fixed.
//
// A factor is softplus(z)^2 / (1 + base exposure). In z, the log density's curvature is at most
// about 4 in every cell, whatever its count, so one step size suits all cells and all data. The
// positions z also stretch as their shape falls, or else they would pin it.
//
// Each array has a value per feature. `rate` is that of the factors' gamma prior.
class MovingFactors {
 public:
  // The cells of `side`, times `to_factor`, are the factors.
  MovingFactors(const Side& side, const Eigen::ArrayXd& to_factor, const Eigen::ArrayXd& exposure,
                MovingShapes shapes, Rng& rng);

  // Moves at the present velocities. A weight becomes its base weight times its factor times
  // `unit`.
  void drift(double time, const Eigen::ArrayXd& unit);
  // Accelerates. The likelihood's slope along a weight is that in `cells()` plus `offset`, and that
  // along the shapes' logarithms is `shape_slopes`.
  void kick(double time, const Eigen::ArrayXd& rate, const Eigen::ArrayXd& offset,
            const Eigen::ArrayXd& shape_slopes);
  // The log prior density of the positions and the velocities.
  double log_density(const Eigen::ArrayXd& rate) const;
  // Its slopes along the rates' logarithms.
  Eigen::ArrayXd rate_slopes(const Eigen::ArrayXd& rate) const;

  WeightSlopes& cells() { return cells_; }
  const MovingShapes& shapes() const { return shapes_; }
  const Eigen::ArrayXd& total_weight() const { return sums_.weight; }
  // The sum of weight times slope in `cells()`.
  Eigen::ArrayXd expected_counts() const;
  // Sets the cells of `side` to the factors.
  void store(Side& side) const;

  // By cell, in padded rows. Padding never moves.
  struct Motion {
    int rank = 0;
    int stride = 0;
    std::vector<float> base;  // By row.
    AlignedFloats position;
    AlignedFloats velocity;
    AlignedFloats scale;  // 1 / (1 + base exposure)
    AlignedFloats root;   // softplus(z)
    AlignedFloats sigmoid;
  };

  struct Sums {
    Eigen::ArrayXd weight;
    Eigen::ArrayXd factor;
    Eigen::ArrayXd log_root;
  };

 private:
  int n_rows() const { return count_of(motion_.base); }

  MovingShapes shapes_;
  Motion motion_;
  WeightSlopes cells_;
  Sums sums_;
  Eigen::ArrayXd log_scales_;
};

}  // namespace dppl::ccrm
