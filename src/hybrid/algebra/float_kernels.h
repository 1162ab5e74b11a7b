#pragma once

#include "common/simd/vector_math.h"

// Single-precision kernels. Every length is a multiple of kFloatLanes.
namespace dppl::hybrid {

DPPL_KERNEL void add_scaled(float* const sum, const float* const values, const float scale,
                            const int n) {
  for (int k = 0; k < n; k += kFloatLanes) floats_at(sum + k) += scale * floats_at(values + k);
}

DPPL_KERNEL float dot(const float* const a, const float* const b, const int n) {
  Floats sum{};
  DPPL_UNROLL
  for (int k = 0; k < n; k += kFloatLanes) sum += floats_at(a + k) * floats_at(b + k);
  return sum_of_lanes(sum);
}

}  // namespace dppl::hybrid
