#pragma once

#include "common/random/rng.h"

namespace dppl {

// One slice-sampling update of x (Neal 2003), stepping out by `width`. Any width is exact.
template <typename LogDensity>
double slice_sample(const double x, const double width, const LogDensity& log_density, Rng& rng) {
  constexpr int kMaxSteps = 12;
  constexpr int kMaxShrinks = 100;
  const double level = log_density(x) - rng.exponential();
  double low = x - width * rng.uniform();
  double high = low + width;
  int steps_down = rng.below(kMaxSteps);
  int steps_up = kMaxSteps - 1 - steps_down;
  for (; steps_down > 0 && log_density(low) > level; --steps_down) low -= width;
  for (; steps_up > 0 && log_density(high) > level; --steps_up) high += width;
  for (int shrink = 0; shrink < kMaxShrinks; ++shrink) {
    const double candidate = low + (high - low) * rng.uniform();
    if (log_density(candidate) > level) return candidate;
    (candidate < x ? low : high) = candidate;
  }
  return x;
}

}  // namespace dppl
