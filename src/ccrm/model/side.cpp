#include "ccrm/model/side.h"

#include <numeric>

#include "common/simd/vector_math.h"

namespace dppl::ccrm {
namespace {

// Enough blocks to balance threads, each small enough to stay in the cache and to number its cells
// in 16 bits.
int block_shift_for(const int n_rows, const int stride) {
  int shift = 4;
  while (shift < 10 && (stride << shift) <= 32768 && (n_rows >> shift) > 64) ++shift;
  return shift;
}

}  // namespace

Side::Side(const int n_rows_, const int rank_)
    : n_rows(n_rows_),
      rank(rank_),
      stride(round_up(rank_)),
      block_shift(block_shift_for(n_rows_, stride)),
      cell(offset(n_rows_)),
      base(n_rows_),
      feature_scale(rank_, 1),
      sums(((n_rows_ - 1) >> block_shift) + 1) {}

double Side::total(double BlockSums::*const field) const {
  double result = 0;
  for (const BlockSums& block : sums) result += block.*field;
  return result;
}

void Side::rescale_bases(const double multiplier) {
  for (double& value : base) value *= multiplier;
  for (double& value : feature_scale) value /= multiplier;
}

RowPrior::RowPrior(const Side& side, const double base_shape_, const std::vector<double>& shapes,
                   const std::vector<double>& exposures, const double tilt,
                   const std::vector<double>& counts)
    : is_compound(!shapes.empty()),
      base_shape(base_shape_),
      total_shape(std::accumulate(shapes.begin(), shapes.end(), 0.0)),
      shape(side.stride, 1),
      exposure(side.stride, 0),
      to_share(side.stride, 0) {
  for (int k = 0; k < side.rank; ++k) {
    if (is_compound) shape[k] = static_cast<float>(shapes[k]);
    exposure[k] = static_cast<float>(exposures[k] * (1 + tilt));
    to_share[k] = static_cast<float>(exposure[k] / std::max(counts[k], 1.0));
  }
}

}  // namespace dppl::ccrm
