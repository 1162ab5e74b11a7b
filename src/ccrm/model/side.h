#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <Eigen/Core>
#include <boost/align/aligned_allocator.hpp>

namespace dppl::ccrm {

using AlignedFloats = std::vector<float, boost::alignment::aligned_allocator<float, 64>>;

// A block of rows' sufficient statistics for the parameters.
struct BlockSums {
  // By feature.
  std::vector<double> count;
  std::vector<double> tables;  // Chinese-restaurant tables, summed over the cells.
  std::vector<float> hazard;   // log(1 + base exposure)
  std::vector<float> factor;
  std::vector<float> weight;  // base times factor

  double base = 0;
  double log_base = 0;
  double link_terms = 0;  // log(exp(rate) - 1) over the users' links.
};

// The users or the items. Given the other side, they are the same model: a cell's count is Poisson
// with mean base weight times factor times the feature's exposure.
struct Side {
  Side(int n_rows_, int rank_);

  int n_rows;
  int rank;
  int stride;       // The rank, padded for vector code. Padding has no exposure.
  int block_shift;  // A block, the unit of parallel work, has 2^block_shift rows.
  // A sweep turns each cell from a factor into a count, and back.
  AlignedFloats cell;
  std::vector<double> base;
  // Base times factor times this is a weight as `Weights` holds it.
  std::vector<double> feature_scale;
  // The running moments of each row's share of each feature, and the weight that the next sweep
  // gets in them. They are empty in warm-up.
  AlignedFloats mean;
  AlignedFloats variance;
  float sweep_weight = 0;
  std::vector<BlockSums> sums;

  int n_blocks() const { return static_cast<int>(sums.size()); }
  int first_row(const int block) const { return std::min(block << block_shift, n_rows); }
  std::size_t offset(const int row) const { return static_cast<std::size_t>(row) * stride; }

  // Features by rows.
  template <typename Cells>
  auto unpadded(Cells& cells) const {
    using Matrix =
        std::conditional_t<std::is_const_v<Cells>, const Eigen::MatrixXf, Eigen::MatrixXf>;
    return Eigen::Map<Matrix, 0, Eigen::OuterStride<>>(cells.data(), rank, n_rows,
                                                       Eigen::OuterStride<>(stride));
  }

  // The sum over blocks, in their order, so that threads never change it.
  double total(double BlockSums::*field) const;
  template <typename Value>
  std::vector<double> total(std::vector<Value> BlockSums::*const field) const {
    std::vector<double> result(rank);
    for (const BlockSums& block : sums) {
      for (int k = 0; k < rank; ++k) result[k] += (block.*field)[k];
    }
    return result;
  }

  // Multiplies the base weights, and leaves the weights as they are.
  void rescale_bases(double multiplier);
};

// The prior and the exposures of one side's rows, padded like a row.
struct RowPrior {
  bool is_compound;
  double base_shape;  // A base weight's density is x^(base_shape - 1) exp(-x).
  double total_shape;
  AlignedFloats shape;
  AlignedFloats exposure;  // With the tilt.
  AlignedFloats to_share;  // Turns base weight times factor into the row's share of the feature.

  RowPrior(const Side& side, double base_shape_, const std::vector<double>& shapes,
           const std::vector<double>& exposures, double tilt, const std::vector<double>& counts);
};

}  // namespace dppl::ccrm
