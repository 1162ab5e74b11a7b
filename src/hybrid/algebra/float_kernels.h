#pragma once

#include <algorithm>

#include "common/simd/vector_math.h"

// Single-precision kernels. Every length is a multiple of kFloatLanes.
namespace dppl::hybrid {

// A score that a softmax turns into nothing.
constexpr float kImpossible = -1e30F;

DPPL_KERNEL void add_scaled(float* const sum, const float* const values, const float scale,
                            const int n) {
  for (int k = 0; k < n; k += kFloatLanes) floats_at(sum + k) += scale * floats_at(values + k);
}

DPPL_KERNEL void multiply(float* const values, const float scale, const int n) {
  for (int k = 0; k < n; k += kFloatLanes) floats_at(values + k) *= scale;
}

DPPL_KERNEL float dot(const float* const a, const float* const b, const int n) {
  Floats sum{};
  DPPL_UNROLL
  for (int k = 0; k < n; k += kFloatLanes) sum += floats_at(a + k) * floats_at(b + k);
  return sum_of_lanes(sum);
}

// Sets `values` to 0 wherever `gates` is not positive.
DPPL_KERNEL void keep_where_positive(float* const values, const float* const gates, const int n) {
  for (int k = 0; k < n; k += kFloatLanes) {
    floats_at(values + k) = floats_at(gates + k) > 0 ? floats_at(values + k) : Floats{};
  }
}

// Turns scores into probabilities. Those under exp(-40) times the largest become 0, so that no slow
// subnormal number follows from them.
DPPL_KERNEL void take_softmax(float* const scores, const int n) {
  Floats highest = Floats{} + kImpossible;
  for (int k = 0; k < n; k += kFloatLanes) {
    highest = floats_at(scores + k) > highest ? floats_at(scores + k) : highest;
  }
  float shift = highest[0];
  for (int lane = 1; lane < kFloatLanes; ++lane) shift = std::max(shift, highest[lane]);
  Floats totals{};
  for (int k = 0; k < n; k += kFloatLanes) {
    const Floats shifted = floats_at(scores + k) - shift;
    Floats powers = shifted;
    take_exp(powers);
    floats_at(scores + k) = shifted > -40 ? powers : Floats{};
    totals += floats_at(scores + k);
  }
  multiply(scores, 1 / sum_of_lanes(totals), n);
}

// Replaces each value by its logarithm. The values are positive.
DPPL_KERNEL void take_logs(float* const values, const int n) {
  for (int k = 0; k < n; k += kFloatLanes) {
    Floats some = floats_at(values + k);
    take_log(some);
    floats_at(values + k) = some;
  }
}

}  // namespace dppl::hybrid
