#pragma once

#include "common/vectors.h"

// Single-precision kernels. Every length is a multiple of kLanes.
namespace dppl::hybrid {

constexpr int kLanes = 8;
using Floats = float __attribute__((vector_size(32)));
using UnalignedFloats = float __attribute__((vector_size(32), aligned(4), may_alias));

constexpr int round_up(const int n, const int step = kLanes) {
  return (n + step - 1) / step * step;
}

DPPL_KERNEL const UnalignedFloats& floats_at(const float* const first) {
  return reinterpret_cast<const UnalignedFloats*>(first)[0];
}
DPPL_KERNEL UnalignedFloats& floats_at(float* const first) {
  return reinterpret_cast<UnalignedFloats*>(first)[0];
}

DPPL_KERNEL void add_scaled(float* const sum, const float* const values, const float scale,
                            const int n) {
  for (int k = 0; k < n; k += kLanes) floats_at(sum + k) += scale * floats_at(values + k);
}

DPPL_KERNEL float sum_of(const Floats& x) {
  return ((x[0] + x[4]) + (x[1] + x[5])) + ((x[2] + x[6]) + (x[3] + x[7]));
}

DPPL_KERNEL float dot(const float* const a, const float* const b, const int n) {
  Floats sum{};
  DPPL_UNROLL
  for (int k = 0; k < n; k += kLanes) sum += floats_at(a + k) * floats_at(b + k);
  return sum_of(sum);
}

}  // namespace dppl::hybrid
