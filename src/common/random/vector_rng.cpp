#include "common/random/vector_rng.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace dppl {
namespace {

constexpr int kChunk = 512;
using Chunk = std::array<float, kChunk + kFloatLanes>;

// Works on a copy of the stream, which stays in registers.
DPPL_KERNEL void draw_uniforms(VectorRng& stream, float* const values, const int n) {
  VectorRng copy = stream;
  for (int i = 0; i < n; i += kFloatLanes) {
    Floats x;
    copy.draw_uniform(x);
    floats_at(values + i) = x;
  }
  stream = copy;
}

DPPL_KERNEL void draw_log_uniforms(VectorRng& stream, float* const values, const int n) {
  draw_uniforms(stream, values, n);
  for (int i = 0; i < n; i += kFloatLanes) {
    Floats x = floats_at(values + i);
    take_log(x);
    floats_at(values + i) = x;
  }
}

// One round of Marsaglia and Tsang (2000) on shapes of at least 1, with normals after Box and
// Muller. A refused shape comes back negated. Short loops let their iterations overlap.
DPPL_KERNEL void try_gammas(VectorRng& stream, float* const shapes, const int n) {
  Chunk steps;
  Chunk bounds;
  draw_log_uniforms(stream, steps.data(), n);
  draw_uniforms(stream, bounds.data(), n);
  for (int i = 0; i < n; i += kFloatLanes) {
    Floats sine = (floats_at(&bounds[i]) - 0.5F) * static_cast<float>(kPi);
    take_sin(sine);
    Floats radius = floats_at(&steps[i]) / (1.5F - 4.5F * floats_at(shapes + i));
    clamp_below(radius, 1e-30F);
    take_sqrt(radius);
    floats_at(&steps[i]) = radius * sine;
  }
  draw_log_uniforms(stream, bounds.data(), n);
  for (int i = 0; i < n; i += kFloatLanes) {
    const Floats shape = floats_at(shapes + i);
    const Floats centre = shape - 1.0F / 3;
    Floats step = floats_at(&steps[i]);
    clamp_below(step, -0.999999F);
    Floats log_root = step;
    take_log1p(log_root);
    const Floats log_ratio = centre * (3 * (log_root - step) + step * step * (1.5F - step));
    const Floats root = step + 1;
    Floats result = -shape;
    replace_where(floats_at(&bounds[i]) < log_ratio, result, centre * root * root * root);
    floats_at(shapes + i) = result;
  }
}

DPPL_KERNEL void draw_large_gammas(VectorRng& stream, float* const shapes, int n) {
  try_gammas(stream, shapes, n);
  std::array<int, kChunk> places;
  int n_refused = 0;
  DPPL_UNROLL
  for (int i = 0; i < n; ++i) {
    places[n_refused] = i;
    n_refused += static_cast<int>(std::signbit(shapes[i]));
  }
  Chunk again;
  while (n_refused > 0) {
    n = std::exchange(n_refused, 0);
    floats_at(&again[n]) = Floats{} + 1;
    for (int i = 0; i < n; ++i) again[i] = -shapes[places[i]];
    try_gammas(stream, again.data(), n);
    for (int i = 0; i < n; ++i) {
      shapes[places[i]] = again[i];
      places[n_refused] = places[i];
      n_refused += static_cast<int>(again[i] < 0);
    }
  }
}

// A draw of shape a is one of shape a + 1, times a uniform to the power 1 / a.
DPPL_KERNEL void draw_gammas(float* const shapes, const std::size_t n, Rng* const rng) {
  VectorRng stream(*rng);
  Chunk powers;
  for (std::size_t first = 0; first < n; first += kChunk) {
    float* const chunk = shapes + first;
    const auto size = static_cast<int>(std::min<std::size_t>(kChunk, n - first));
    draw_log_uniforms(stream, powers.data(), size);
    for (int i = 0; i < size; i += kFloatLanes) {
      Floats power = floats_at(&powers[i]) / floats_at(chunk + i);
      take_exp(power);
      floats_at(&powers[i]) = power;
      floats_at(chunk + i) += 1;
    }
    draw_large_gammas(stream, chunk, size);
    for (int i = 0; i < size; i += kFloatLanes) floats_at(chunk + i) *= floats_at(&powers[i]);
  }
}

}  // namespace

void fill_gamma(float* const shapes, const std::size_t n, Rng& rng) {
  run_vectorised<draw_gammas>(shapes, n, &rng);
}

}  // namespace dppl
