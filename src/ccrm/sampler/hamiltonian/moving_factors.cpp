#include "ccrm/sampler/hamiltonian/moving_factors.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <boost/math/special_functions/digamma.hpp>

#include "ccrm/options.h"
#include "common/numerics.h"
#include "common/simd/vector_math.h"

namespace dppl::ccrm {
namespace {

using Array = Eigen::ArrayXd;
using Motion = MovingFactors::Motion;
using options::kStretchPivot;

// A factor below this part of its scale changes no likelihood, and may have been clamped. So it is
// drawn again from that tail of its prior.
constexpr double kNegligible = 1e-7;
// Below this, softplus(z) and its slope are exp(z) in single precision. Positions go on, but the
// factors stay here, so that their products are normal floats.
constexpr float kLowestPosition = -14;
// Sums over so many rows are taken in single precision.
constexpr std::size_t kRowsPerSum = 16;

AlignedFloats padded(const Array& values) {
  AlignedFloats result(round_up(count_of(values)));
  Eigen::ArrayXf::Map(result.data(), values.size()) = values.cast<float>();
  return result;
}

double first_position(const double square, const double shape, Rng& rng) {
  if (square >= kNegligible) return position_of(square);
  return (std::log(kNegligible) - rng.exponential() / shape) / 2;
}

// Adds the lanes to the sums of the features from k on.
DPPL_KERNEL void add_lanes(const Floats& terms, const int k, Array& sums) {
  const int n = std::min(count_of(sums) - k, kFloatLanes);
  for (int lane = 0; lane < n; ++lane) sums[k + lane] += terms[lane];
}

// Adds how far the positions at i are below the lowest.
DPPL_KERNEL void add_depth(const Motion& motion, const std::size_t i, Floats& sum) {
  Floats depth = kLowestPosition - floats_at(&motion.position[i]);
  clamp_below(depth, 0);
  sum += depth;
}

// By feature, padded.
struct Drift {
  AlignedFloats growth;  // Of the distance from the pivot, as a share of it.
  AlignedFloats time;
  AlignedFloats unit;
};

// Sets the positions and the sigmoids, and leaves exp(-|z|) in place of the roots.
DPPL_KERNEL void move_row(Motion& motion, const std::size_t row, const Drift& drift) {
  for (int k = 0; k < motion.stride; k += kFloatLanes) {
    const std::size_t i = row * motion.stride + k;
    Floats z = floats_at(&motion.position[i]);
    z += floats_at(&drift.growth[k]) * (z - kStretchPivot) +
         floats_at(&drift.time[k]) * floats_at(&motion.velocity[i]);
    floats_at(&motion.position[i]) = z;
    clamp_below(z, kLowestPosition);
    Floats small = z;
    replace_where(z > 0, small, -z);
    take_exp(small);
    Floats numerator = small;
    replace_where(z > 0, numerator, Floats{} + 1);
    floats_at(&motion.sigmoid[i]) = numerator / (1 + small);
    floats_at(&motion.root[i]) = small;
  }
}

DPPL_KERNEL void finish_roots(Motion& motion, const std::size_t i) {
  Floats linear = floats_at(&motion.position[i]);
  clamp_below(linear, 0);
  Floats root = floats_at(&motion.root[i]);
  take_log1p(root);
  floats_at(&motion.root[i]) = linear + root;
}

// Sets the weights of some rows, and adds those rows to the sums.
DPPL_KERNEL void weigh_rows(const Motion& motion, const std::size_t first, const std::size_t end,
                            const Drift& drift, float* const weights, MovingFactors::Sums& sums) {
  for (int k = 0; k < motion.stride; k += kFloatLanes) {
    Floats total_weight{};
    Floats total_factor{};
    Floats logs{};
    Floats depth{};
    // The product of four roots is in range, and takes one logarithm.
    Floats product = Floats{} + 1;
    for (std::size_t row = first; row < end; ++row) {
      const std::size_t i = row * motion.stride + k;
      const Floats root = floats_at(&motion.root[i]);
      const Floats factor = root * root * floats_at(&motion.scale[i]);
      const Floats weight = factor * (motion.base[row] * floats_at(&drift.unit[k]));
      floats_at(weights + i) = weight;
      total_weight += weight;
      total_factor += factor;
      add_depth(motion, i, depth);
      product *= root;
      if (row % 4 < 3 && row + 1 < end) continue;
      take_log(product);
      logs += product;
      product = Floats{} + 1;
    }
    add_lanes(total_weight, k, sums.weight);
    add_lanes(total_factor, k, sums.factor);
    add_lanes(logs - depth, k, sums.log_root);
  }
}

DPPL_KERNEL void drift_cells(Motion* const motion, const Drift* const drift, float* const weights,
                             MovingFactors::Sums* const sums) {
  for (std::size_t first = 0; first < motion->base.size(); first += kRowsPerSum) {
    const std::size_t end = std::min(first + kRowsPerSum, motion->base.size());
    for (std::size_t row = first; row < end; ++row) move_row(*motion, row, *drift);
    for (std::size_t i = first * motion->stride; i < end * motion->stride; i += kFloatLanes) {
      finish_roots(*motion, i);
    }
    weigh_rows(*motion, first, end, *drift, weights, *sums);
  }
}

// By feature, padded.
struct Kick {
  AlignedFloats time;
  AlignedFloats shape;
  AlignedFloats rate;
  AlignedFloats offset;
};

// Also sets the slopes along the logarithm of each feature's stretch.
DPPL_KERNEL void kick_cells(Motion* const motion, const Kick* const kick,
                            const WeightSlopes* const cells, Array* const stretch_slopes) {
  for (int k = 0; k < motion->stride; k += kFloatLanes) {
    const Floats time = floats_at(&kick->time[k]);
    const Floats shape = floats_at(&kick->shape[k]);
    const Floats rate = floats_at(&kick->rate[k]);
    const Floats offset = floats_at(&kick->offset[k]);
    Floats along_stretch{};
    for (std::size_t i = k; i < motion->root.size(); i += motion->stride) {
      const Floats root = floats_at(&motion->root[i]);
      const Floats sigmoid = floats_at(&motion->sigmoid[i]);
      const Floats along_log_factor =
          shape - rate * root * root * floats_at(&motion->scale[i]) +
          floats_at(&cells->weight[i]) * (floats_at(&cells->slope[i]) + offset);
      const Floats force = (2 * along_log_factor - 1) * sigmoid / root + 1 - sigmoid;
      along_stretch += force * (floats_at(&motion->position[i]) - kStretchPivot) + 1;
      floats_at(&motion->velocity[i]) += time * force;
    }
    add_lanes(along_stretch, k, *stretch_slopes);
  }
}

// Adds the logarithms of the sigmoids, less the kinetic energy.
DPPL_KERNEL void add_cell_terms(const Motion* const motion, Array* const sums) {
  for (int k = 0; k < motion->stride; k += kFloatLanes) {
    for (std::size_t i = k; i < motion->root.size(); i += motion->stride) {
      Floats log_sigmoid = floats_at(&motion->sigmoid[i]);
      take_log(log_sigmoid);
      Floats cost = floats_at(&motion->velocity[i]) * floats_at(&motion->velocity[i]) / 2;
      add_depth(*motion, i, cost);
      add_lanes(log_sigmoid - cost, k, *sums);
    }
  }
}

}  // namespace

MovingFactors::MovingFactors(const Side& side, const Array& to_factor, const Array& exposure,
                             MovingShapes shapes, Rng& rng)
    : shapes_(std::move(shapes)), log_scales_(side.rank) {
  const AlignedFloats zeros(side.cell.size());
  const std::vector<float> base(side.base.begin(), side.base.end());
  motion_ = {side.rank, side.stride, base, zeros, zeros, zeros, zeros, zeros};
  cells_ = {zeros, zeros};
  for (int k = 0; k < side.rank; ++k) {
    LogProduct scales;
    for (int row = 0; row < side.n_rows; ++row) {
      const std::size_t i = side.offset(row) + k;
      const double scale = 1 / (1 + side.base[row] * exposure[k]);
      const double square = side.cell[i] * to_factor[k] / scale;
      scales.multiply(scale);
      motion_.scale[i] = static_cast<float>(scale);
      motion_.position[i] = static_cast<float>(first_position(square, shapes_.values()[k], rng));
      motion_.velocity[i] = static_cast<float>(rng.normal());
    }
    log_scales_[k] = scales.log();
  }
}

void MovingFactors::drift(const double time, const Array& unit) {
  const Array stretch_before = shapes_.stretch();
  shapes_.drift(time);
  const Array stretch = shapes_.stretch();
  const Drift drift{padded(stretch / stretch_before - 1), padded(time * stretch), padded(unit)};
  const Array zeros = Array::Zero(motion_.rank);
  sums_ = {zeros, zeros, zeros};
  run_vectorised<drift_cells>(&motion_, &drift, cells_.weight.data(), &sums_);
}

void MovingFactors::kick(const double time, const Array& rate, const Array& offset,
                         const Array& shape_slopes) {
  const Array& shape = shapes_.values();
  const Kick kick{padded(time * shapes_.stretch()), padded(shape), padded(rate), padded(offset)};
  Array stretch_slopes = Array::Zero(motion_.rank);
  run_vectorised<kick_cells>(&motion_, &kick, &cells_, &stretch_slopes);
  const Array digamma = shape.unaryExpr([](const double x) { return boost::math::digamma(x); });
  const Array along_shape = 2 * sums_.log_root + log_scales_ + n_rows() * (rate.log() - digamma);
  shapes_.kick(time, shape_slopes + shape * along_shape, stretch_slopes);
}

double MovingFactors::log_density(const Array& rate) const {
  const Array& shape = shapes_.values();
  const Array per_row =
      shape * rate.log() - shape.unaryExpr(&log_gamma_function) + shapes_.stretch().log();
  Array terms = (2 * shape - 1) * sums_.log_root + shape * log_scales_ - rate * sums_.factor +
                n_rows() * per_row;
  run_vectorised<add_cell_terms>(&motion_, &terms);
  return terms.sum() + shapes_.log_density();
}

Array MovingFactors::rate_slopes(const Array& rate) const {
  return n_rows() * shapes_.values() - rate * sums_.factor;
}

Array MovingFactors::expected_counts() const {
  Eigen::ArrayXf counts = Eigen::ArrayXf::Zero(motion_.stride);
  for (std::size_t i = 0; i < cells_.weight.size(); i += motion_.stride) {
    counts += Eigen::ArrayXf::Map(&cells_.weight[i], motion_.stride) *
              Eigen::ArrayXf::Map(&cells_.slope[i], motion_.stride);
  }
  return counts.head(motion_.rank).cast<double>();
}

void MovingFactors::store(Side& side) const {
  for (std::size_t i = 0; i < side.cell.size(); ++i) {
    side.cell[i] = motion_.root[i] * motion_.root[i] * motion_.scale[i];
  }
}

}  // namespace dppl::ccrm
