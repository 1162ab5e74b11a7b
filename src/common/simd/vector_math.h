#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "common/simd/vectors.h"

// Elementary functions on Floats and Doubles, good to a few units in the last place. Each works in
// place, because passing a vector by value would tie the calling convention to AVX.
namespace dppl {

constexpr int kFloatLanes = 8;
using Floats = float __attribute__((vector_size(32)));
using FloatWords = decltype(Floats{} > 0);
using UnsignedFloatWords = std::uint32_t __attribute__((vector_size(32)));

#ifdef __clang__
#define DPPL_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define DPPL_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, FloatWords{__VA_ARGS__})
#endif

using UnalignedFloats = float __attribute__((vector_size(32), aligned(4), may_alias));
DPPL_KERNEL const UnalignedFloats& floats_at(const float* const first) {
  return reinterpret_cast<const UnalignedFloats*>(first)[0];
}
DPPL_KERNEL UnalignedFloats& floats_at(float* const first) {
  return reinterpret_cast<UnalignedFloats*>(first)[0];
}

constexpr int round_up(const int n, const int step = kFloatLanes) {
  return (n + step - 1) / step * step;
}

DPPL_KERNEL float sum_of_lanes(const Floats& x) {
  return ((x[0] + x[4]) + (x[1] + x[5])) + ((x[2] + x[6]) + (x[3] + x[7]));
}

// Turns eight rows into eight columns, by interleaving them three times.
DPPL_KERNEL void transpose(std::array<Floats, kFloatLanes>& x) {
  std::array<Floats, kFloatLanes> y;
  DPPL_UNROLL_ALL
  for (int i = 0; i < kFloatLanes; i += 2) {
    const Floats a = x[i];
    const Floats b = x[i + 1];
    y[i] = DPPL_SHUFFLE(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
    y[i + 1] = DPPL_SHUFFLE(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
  }
  std::array<Floats, kFloatLanes> z;
  DPPL_UNROLL_ALL
  for (int i = 0; i < kFloatLanes; i += 2) {
    const int first = (i & 4) + (i & 2) / 2;
    z[i] = DPPL_SHUFFLE(y[first], y[first + 2], 0, 1, 8, 9, 4, 5, 12, 13);
    z[i + 1] = DPPL_SHUFFLE(y[first], y[first + 2], 2, 3, 10, 11, 6, 7, 14, 15);
  }
  DPPL_UNROLL_ALL
  for (int i = 0; i < kFloatLanes / 2; ++i) {
    x[i] = DPPL_SHUFFLE(z[i], z[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
    x[i + 4] = DPPL_SHUFFLE(z[i], z[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
  }
}

template <typename Vector>
struct Lanes {
  using Bits = decltype(Vector{} > 0);
  using UnsignedBits =
      std::conditional_t<std::is_same_v<Vector, Floats>, UnsignedFloatWords, UnsignedWords>;
  using Real = std::conditional_t<std::is_same_v<Vector, Floats>, float, double>;
  using Word = std::conditional_t<std::is_same_v<Vector, Floats>, std::int32_t, std::int64_t>;
  static constexpr bool kIsDouble = sizeof(Real) == sizeof(double);
  static constexpr int kMantissa = std::numeric_limits<Real>::digits - 1;
  static constexpr Word kMantissaBits = (Word{1} << kMantissa) - 1;
  static constexpr Word kBias = std::numeric_limits<Real>::max_exponent - 1;
  // Adding this rounds a number, and leaves the whole number in the sum's last bits.
  static constexpr Real kRounder = static_cast<Real>(Word{3} << (kMantissa - 1));
};

// Replaces the lanes of x where `mask`, the result of a comparison, holds.
template <typename Vector, typename Bits>
DPPL_KERNEL void replace_where(const Bits& mask, Vector& x, const Vector& other) {
  x = reinterpret_cast<Vector>((reinterpret_cast<Bits>(other) & mask) |
                               (reinterpret_cast<Bits>(x) & ~mask));
}

template <typename Vector>
DPPL_KERNEL void clamp_below(Vector& x, const typename Lanes<Vector>::Real minimum) {
  replace_where(x < minimum, x, Vector{} + minimum);
}

// x = 2^e m with m near 1, and log m = 2 atanh(s) for s = (m - 1) / (m + 1).
// `excess` is what rounding took from x, which matters where x is near 1.
template <typename Vector>
DPPL_KERNEL void take_log(Vector& x, const Vector& excess = Vector{}) {
  using L = Lanes<Vector>;
  using Real = typename L::Real;
  using Bits = typename L::Bits;
  using Unsigned = typename L::UnsignedBits;
  const auto root_half = reinterpret_cast<Bits>(Vector{} + static_cast<Real>(0.70710678118654752));
  const Bits shifted =
      reinterpret_cast<Bits>(x) + (reinterpret_cast<Bits>(Vector{} + 1) - root_half);
  const auto m = reinterpret_cast<Vector>((shifted & L::kMantissaBits) + root_half);
  const Vector rounder = Vector{} + L::kRounder;
  const Unsigned biased = reinterpret_cast<Unsigned>(shifted) >> L::kMantissa;
  const Vector e = reinterpret_cast<Vector>(reinterpret_cast<Unsigned>(rounder) + biased) -
                   (rounder + static_cast<Real>(L::kBias));
  const Vector s =
      (m - 1 + reinterpret_cast<Vector>(reinterpret_cast<Bits>(excess) & (e == 0))) / (m + 1);
  const Vector square = s * s;
  constexpr int kLastPower = L::kIsDouble ? 19 : 7;
  Vector series = Vector{} + Real{2} / kLastPower;
  DPPL_UNROLL_ALL
  for (int power = kLastPower - 2; power > 0; power -= 2) {
    series = series * square + Real{2} / static_cast<Real>(power);
  }
  x = s * series + e * static_cast<Real>(kLog2);
}

template <typename Vector>
DPPL_KERNEL void take_log1p(Vector& x) {
  const Vector excess = x - ((x + 1) - 1);
  x += 1;
  take_log(x, excess);
}

// Splits exp(x) into power (1 + x), for a power of two. x is first raised to -80, and is below 88.
template <typename Vector>
DPPL_KERNEL void split_exponential(Vector& x, Vector& power) {
  using L = Lanes<Vector>;
  using Real = typename L::Real;
  using Bits = typename L::Bits;
  clamp_below(x, -80);
  const Vector rounder = Vector{} + L::kRounder;
  const Vector rounded = x * static_cast<Real>(1 / kLog2) + rounder;
  const Bits exponent = reinterpret_cast<Bits>(rounded) - reinterpret_cast<Bits>(rounder);
  power = reinterpret_cast<Vector>((exponent + L::kBias) << L::kMantissa);
  const Vector rest = x - (rounded - rounder) * static_cast<Real>(kLog2);
  constexpr int kLastPower = L::kIsDouble ? 13 : 7;
  double coefficient = 1;
  DPPL_UNROLL_ALL
  for (int n = 2; n <= kLastPower; ++n) coefficient /= n;
  Vector series = Vector{} + static_cast<Real>(coefficient);
  DPPL_UNROLL_ALL
  for (int n = kLastPower; n > 1; --n) {
    coefficient *= n;
    series = series * rest + static_cast<Real>(coefficient);
  }
  x = series * rest;
}

template <typename Vector>
DPPL_KERNEL void take_exp(Vector& x) {
  Vector power;
  split_exponential(x, power);
  x = power * x + power;
}

template <typename Vector>
DPPL_KERNEL void take_expm1(Vector& x) {
  Vector power;
  split_exponential(x, power);
  x = power * x + (power - 1);
}

// Newton's steps for 1 / sqrt(x), from a guess that halves and negates the exponent.
DPPL_KERNEL void take_sqrt(Floats& x) {
  constexpr std::int32_t kGuess = 0x5f376000;
  auto inverse = reinterpret_cast<Floats>(kGuess - (reinterpret_cast<FloatWords>(x) >> 1));
  const Floats half = x * 0.5F;
  DPPL_UNROLL_ALL
  for (int step = 0; step < 3; ++step) inverse *= 1.5F - half * inverse * inverse;
  x *= inverse;
}

// sin(x) for x between -pi / 2 and pi / 2.
DPPL_KERNEL void take_sin(Floats& x) {
  const Floats square = x * x;
  Floats series = Floats{} + 1;
  DPPL_UNROLL_ALL
  for (int n = 11; n > 1; n -= 2) {
    series = 1 - series * (square * (1 / static_cast<float>(n * (n - 1))));
  }
  x *= series;
}

}  // namespace dppl
