#pragma once

#include <array>
#include <cstddef>

#include "common/random/rng.h"
#include "common/simd/vector_math.h"

// Random draws a vector at a time, in single precision.
namespace dppl {

class VectorRng {
 public:
  explicit VectorRng(Rng& rng) {
    for (UnsignedWords& word : state_) word = UnsignedWords{rng(), rng(), rng(), rng()};
  }

  // Above 0 and at most 1.
  DPPL_KERNEL void draw_uniform(Floats& uniform) {
    UnsignedWords bits;
    xoshiro_step(state_, bits);
    const FloatWords odd = (reinterpret_cast<FloatWords>(bits) & 0x7fffffff) | 1;
    uniform = __builtin_convertvector(odd, Floats) * 0x1p-31F;
  }

 private:
  std::array<UnsignedWords, 4> state_{};
};

// Replaces each positive shape with a gamma draw of rate 1, in single precision. `n` is a multiple
// of kFloatLanes. Draws below about 1e-35 are raised to that.
void fill_gamma(float* shapes, std::size_t n, Rng& rng);

}  // namespace dppl
