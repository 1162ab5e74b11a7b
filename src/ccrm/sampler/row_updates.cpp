#include "ccrm/sampler/row_updates.h"

#include <cmath>
#include <utility>

#include "ccrm/options.h"
#include "common/random/vector_rng.h"
#include "common/simd/vector_math.h"

namespace dppl::ccrm {
namespace {

DPPL_KERNEL double count_in(const float* const counts, const int stride) {
  Floats sum{};
  for (int k = 0; k < stride; k += kFloatLanes) sum += floats_at(counts + k);
  return sum_of_lanes(sum);
}

// The sum over features of (shape + count) log((1 + to exposure) / (1 + from exposure)).
DPPL_KERNEL float hazard_change(const float* const counts, const RowPrior& prior, const int stride,
                                const float from, const float to) {
  Floats sum{};
  for (int k = 0; k < stride; k += kFloatLanes) {
    const Floats exposure = floats_at(&prior.exposure[k]);
    Floats change = (to - from) * exposure / (1 + from * exposure);
    take_log1p(change);
    sum += (floats_at(&prior.shape[k]) + floats_at(counts + k)) * change;
  }
  return sum_of_lanes(sum);
}

DPPL_KERNEL void metropolis_base(double& base, const float* const counts, const RowPrior& prior,
                                 const int stride, Rng& rng) {
  const double count = count_in(counts, stride);
  // With fewer counts, the Gibbs step moves about as far.
  if (count < 2 * prior.total_shape + 2) return;
  const double precision = prior.total_shape + std::abs(prior.base_shape) + 1;
  const auto from = static_cast<float>(base);
  const auto to = static_cast<float>(
      base * std::exp(options::kRandomWalkScale * rng.normal() / std::sqrt(precision)));
  const double log_ratio = (prior.base_shape + count) * std::log(double{to} / from) - (to - from) -
                           hazard_change(counts, prior, stride, from, to);
  if (rng.accept(log_ratio)) base = to;
}

DPPL_KERNEL void metropolis_block(Side* const side, const int block, const RowPrior* const prior,
                                  Rng* const rng) {
  const int stride = side->stride;
  AlignedFloats hazard(stride);
  for (int row = side->first_row(block); row < side->first_row(block + 1); ++row) {
    metropolis_base(side->base[row], &side->cell[side->offset(row)], *prior, stride, *rng);
    const auto base = static_cast<float>(side->base[row]);
    for (int k = 0; k < stride; k += kFloatLanes) {
      Floats term = base * floats_at(&prior->exposure[k]);
      take_log1p(term);
      floats_at(&hazard[k]) += term;
    }
  }
  side->sums[block].hazard.assign(hazard.begin(), hazard.end());
}

DPPL_KERNEL double change_in_block(const Side* const side, const int block,
                                   const RowPrior* const prior, const double* const bases) {
  double change = 0;
  for (int row = side->first_row(block); row < side->first_row(block + 1); ++row) {
    const float* const counts = &side->cell[side->offset(row)];
    const auto from = static_cast<float>(side->base[row]);
    const auto to = static_cast<float>(bases[row]);
    change += count_in(counts, side->stride) * std::log(double{to} / from) -
              hazard_change(counts, *prior, side->stride, from, to);
  }
  return change;
}

// Adds gamma distributions to the running moments of a vector of cells, by Welford's method. Using
// a cell's conditional distribution, and not its draw, takes out most of the noise.
DPPL_KERNEL void add_moments(Side& side, const std::size_t first, const Floats& shape,
                             const Floats& scale) {
  const float weight = side.sweep_weight;
  UnalignedFloats& mean = floats_at(&side.mean[first]);
  UnalignedFloats& variance = floats_at(&side.variance[first]);
  const Floats expected = shape * scale;
  const Floats change = expected - mean;
  mean += weight * change;
  variance += weight * ((1 - weight) * change * change + expected * scale - variance);
}

// Turns counts into the shapes of their factors.
DPPL_KERNEL void add_shapes(Side& side, const int row, const RowPrior& prior) {
  float* const cell = &side.cell[side.offset(row)];
  const auto base = static_cast<float>(side.base[row]);
  for (int k = 0; k < side.stride; k += kFloatLanes) {
    const Floats shape = floats_at(cell + k) + floats_at(&prior.shape[k]);
    floats_at(cell + k) = shape;
    if (side.mean.empty()) continue;
    const Floats rate = 1 + base * floats_at(&prior.exposure[k]);
    add_moments(side, side.offset(row) + k, shape, base * floats_at(&prior.to_share[k]) / rate);
  }
}

// Divides standard gamma draws by their rates, and returns the exposure of the row's base weight.
DPPL_KERNEL float scale_factors(float* const cell, const float base, const RowPrior& prior,
                                const int stride) {
  Floats sum{};
  for (int k = 0; k < stride; k += kFloatLanes) {
    const Floats exposure = floats_at(&prior.exposure[k]);
    Floats factor = floats_at(cell + k) / (1 + base * exposure);
    clamp_below(factor, options::kMinFactor);
    floats_at(cell + k) = factor;
    sum += factor * exposure;
  }
  return sum_of_lanes(sum);
}

// Without compounding, the one factor is 1.
DPPL_KERNEL float fix_factor(Side& side, const int row, const RowPrior& prior) {
  const float exposure = prior.exposure.front();
  const float count = std::exchange(side.cell[side.offset(row)], 1.0F);
  if (!side.mean.empty()) {
    add_moments(side, side.offset(row), Floats{static_cast<float>(prior.base_shape + count)},
                Floats{prior.to_share.front() / (1 + exposure)});
  }
  return exposure;
}

DPPL_KERNEL void draw_block(Side* const side, const int block, const RowPrior* const prior,
                            Rng* const rng) {
  const int first = side->first_row(block);
  const int n_rows = side->first_row(block + 1) - first;
  const int stride = side->stride;
  float* const cells = &side->cell[side->offset(first)];
  std::vector<double> counts(n_rows);
  for (int i = 0; i < n_rows; ++i) {
    counts[i] = count_in(cells + side->offset(i), stride);
    if (prior->is_compound) add_shapes(*side, first + i, *prior);
  }
  if (prior->is_compound) fill_gamma(cells, side->offset(n_rows), *rng);

  AlignedFloats factor_sum(stride);
  AlignedFloats weight_sum(stride);
  double base_sum = 0;
  double log_base_sum = 0;
  for (int i = 0; i < n_rows; ++i) {
    float* const cell = cells + side->offset(i);
    double& base = side->base[first + i];
    const double exposure = prior->is_compound
                                ? scale_factors(cell, static_cast<float>(base), *prior, stride)
                                : fix_factor(*side, first + i, *prior);
    const double log_base = rng->log_gamma(prior->base_shape + counts[i]) - std::log(1 + exposure);
    base = std::max(std::exp(log_base), options::kMinBase);
    base_sum += base;
    log_base_sum += log_base;
    for (int k = 0; k < stride; k += kFloatLanes) {
      floats_at(&factor_sum[k]) += floats_at(cell + k);
      floats_at(&weight_sum[k]) += static_cast<float>(base) * floats_at(cell + k);
    }
  }
  BlockSums& sums = side->sums[block];
  sums.factor.assign(factor_sum.begin(), factor_sum.end());
  sums.weight.assign(weight_sum.begin(), weight_sum.end());
  sums.base = base_sum;
  sums.log_base = log_base_sum;
}

}  // namespace

void metropolis_bases(Side& side, const int block, const RowPrior& prior, Rng& rng) {
  run_vectorised<metropolis_block>(&side, block, &prior, &rng);
}

double likelihood_change(const Side& side, const int block, const RowPrior& prior,
                         const std::vector<double>& bases) {
  return run_vectorised<change_in_block>(&side, block, &prior, bases.data());
}

void draw_rows(Side& side, const int block, const RowPrior& prior, Rng& rng) {
  run_vectorised<draw_block>(&side, block, &prior, &rng);
}

}  // namespace dppl::ccrm
