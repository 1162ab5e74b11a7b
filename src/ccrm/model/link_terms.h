#pragma once

#include <array>

#include "common/simd/vector_math.h"

// What a vector of links adds to the log-likelihood, with the counts summed out.
namespace dppl::ccrm {

// Lane i of `rates` becomes the sum of products[i].
DPPL_KERNEL void add_across(std::array<Floats, kFloatLanes>& products, Floats& rates) {
  transpose(products);
  rates = ((products[0] + products[1]) + (products[2] + products[3])) +
          ((products[4] + products[5]) + (products[6] + products[7]));
}

// Adds log(exp(rate) - 1) for the first n lanes, and replaces each rate with the slope of that,
// 1 / (1 - exp(-rate)). The other lanes become 0.
DPPL_KERNEL void add_log_odds(Floats& rate, const int n, Floats& log_odds) {
  // It keeps the slopes' squares finite.
  constexpr float kMinRate = 1e-15F;
  const auto is_link = FloatWords{0, 1, 2, 3, 4, 5, 6, 7} < n;
  clamp_below(rate, kMinRate);
  Floats probability = -rate;
  take_expm1(probability);
  probability = -probability;
  Floats slope{};
  replace_where(is_link, slope, 1 / probability);
  take_log(probability);
  replace_where(is_link, log_odds, log_odds + probability + rate);
  rate = slope;
}

}  // namespace dppl::ccrm
