#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <boost/align/aligned_allocator.hpp>

#include "ccrm/model.h"
#include "common/random/rng.h"

namespace dppl::ccrm {

using AlignedFloats = std::vector<float, boost::alignment::aligned_allocator<float, 64>>;

// Smaller factors and levels are raised to these, so that every link keeps a positive rate.
constexpr float kLeastFactor = 1e-15F;
constexpr double kLeastLevel = 1e-30;

// What the parameters' updates need to know of a block of rows.
struct Sums {
  // By feature.
  std::vector<double> count;
  std::vector<double> tables;  // Of a Chinese restaurant that seats each cell's count.
  std::vector<float> hazard;   // log(1 + level exposure)
  std::vector<float> factor;
  std::vector<float> weight;  // level times factor

  double level = 0;
  double log_level = 0;
  double link_terms = 0;  // log(exp(rate) - 1) over the users' links.
};

// The users or the items. Given the other side, they are the same model: a cell's count is Poisson
// with mean level times factor times the feature's exposure.
struct Side {
  Side(int n_rows_, int rank_);

  int n_rows;
  int rank;
  int stride;       // The rank, padded for vector code. Padding has no exposure and no unit.
  int block_shift;  // A block, the unit of parallel work, has 2^block_shift rows.
  // A sweep turns each cell from a factor into a count, and back.
  AlignedFloats cell;
  std::vector<double> level;
  // Level times factor times unit is a weight as `Weights` holds it.
  std::vector<double> unit;
  // The sum over sweeps of each cell's expected count. Empty unless a mean is being taken.
  AlignedFloats expected;
  std::vector<Sums> sums;

  int n_blocks() const { return static_cast<int>(sums.size()); }
  int first_row(const int block) const { return std::min(block << block_shift, n_rows); }
  std::size_t offset(const int row) const { return static_cast<std::size_t>(row) * stride; }

  // The sum over blocks, in their order, so that threads never change it.
  double total(double Sums::*field) const;
  template <typename Value>
  std::vector<double> total(std::vector<Value> Sums::*const field) const {
    std::vector<double> result(rank);
    for (const Sums& block : sums) {
      for (int k = 0; k < rank; ++k) result[k] += (block.*field)[k];
    }
    return result;
  }

  // Multiplies the levels, and leaves the weights as they are.
  void rescale_levels(double multiplier);
};

// One side's view of the parameters, with its vectors padded.
struct RowPrior {
  bool is_compound;
  double level_shape;  // A level's density is x^(level_shape - 1) exp(-x).
  double total_shape;
  AlignedFloats shape;
  AlignedFloats exposure;

  RowPrior(const Side& side, double level_shape_, const std::vector<double>& shapes,
           const std::vector<double>& exposures);
};

}  // namespace dppl::ccrm
