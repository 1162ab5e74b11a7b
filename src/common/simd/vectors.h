#pragma once

#include <cstdint>

#include "common/numerics.h"

// Portable vector code. A kernel is written once on the compiler's vector types, and compiled
// both for the baseline and, on x86, for AVX2. The build forbids fused multiply-adds, so both give
// the same bits.
#define DPPL_KERNEL __attribute__((always_inline)) inline
// Unless a function that only prefetches is inlined, GCC sees no effect and drops its calls.
#define DPPL_PREFETCH __attribute__((always_inline)) inline
#define DPPL_UNROLL _Pragma("GCC unroll 4")
#define DPPL_UNROLL_ALL _Pragma("GCC unroll 16")

namespace dppl {

using Doubles = double __attribute__((vector_size(32)));
using UnsignedWords = std::uint64_t __attribute__((vector_size(32)));
using Words = decltype(Doubles{} > 0);  // Signed, and what a comparison gives: 0 or all ones.

// Four doubles anywhere in an array, `block` blocks of four after `first`.
using UnalignedDoubles = double __attribute__((vector_size(32), aligned(8), may_alias));
DPPL_KERNEL const UnalignedDoubles& doubles_at(const double* const first, const int block = 0) {
  return reinterpret_cast<const UnalignedDoubles*>(first)[block];
}
DPPL_KERNEL UnalignedDoubles& doubles_at(double* const first, const int block = 0) {
  return reinterpret_cast<UnalignedDoubles*>(first)[block];
}

// Adds the product's biased exponent to `exponent`, which leaves the product between 1 and 2.
DPPL_KERNEL void take_exponent(Doubles& product, Words& exponent) {
  const auto bits = reinterpret_cast<UnsignedWords>(product);
  exponent += reinterpret_cast<Words>(bits >> kMantissaWidth);
  product = reinterpret_cast<Doubles>((bits & kMantissaMask) | kBitsOfOne);
}

// MinGW does not align the stack for AVX2.
#if defined(__x86_64__) && !defined(_WIN32)
template <auto kKernel, typename... Arguments>
__attribute__((target("avx2"))) auto run_with_avx2(const Arguments... arguments) {
  return kKernel(arguments...);
}
#define DPPL_HAS_AVX2_PATH
#endif

// Whether kernels run with AVX2: the processor has it, and the environment variable DPPL_NO_AVX2
// was not set when the package was loaded.
extern const bool kUsesAvx2;

template <auto kKernel, typename... Arguments>
auto run_vectorised(const Arguments... arguments) {
#ifdef DPPL_HAS_AVX2_PATH
  if (kUsesAvx2) return run_with_avx2<kKernel>(arguments...);
#endif
  return kKernel(arguments...);
}

}  // namespace dppl
