#include "mixture/lanes.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "common/numerics.h"
#include "common/vectors.h"

namespace dppl {
namespace {

static_assert(sizeof(Doubles) == kLaneBlock * sizeof(double));

DPPL_KERNEL double subtract_rows_kernel(const LaneRows rows, const List list,
                                        const double* const total, double* const rest) {
  Doubles least = doubles_at(total);
  for (int lane = 0; lane < rows.lanes; lane += kLaneBlock) {
    Doubles even{};
    Doubles odd{};
    int k = 0;
    for (; k + 1 < list.size; k += 2) {
      even += doubles_at(rows[list.item[k]] + lane);
      odd += doubles_at(rows[list.item[k + 1]] + lane);
    }
    if (k < list.size) even += doubles_at(rows[list.item[k]] + lane);
    const Doubles left = doubles_at(total + lane) - (even + odd);
    doubles_at(rest + lane) = left > 0 ? left : Doubles{};
    least = left < least ? left : least;
  }
  return std::min({least[0], least[1], least[2], least[3]});
}

// Works from the list's end, so that each denominator is a sum and nothing cancels. It takes one
// division for two entries, and no logarithm.
DPPL_KERNEL double weigh_lanes_kernel(const LaneRows rows, const List list,
                                      const double* const rest, const double* const prior,
                                      double* const sums, double* const exponents) {
  Words highest{};
  for (int lane = 0; lane < rows.lanes; lane += kLaneBlock) {
    Doubles remaining = doubles_at(rest + lane);
    Doubles product = doubles_at(prior + lane);
    const Words possible = product > 0;
    Words exponent{};
    int k = list.size;
    if (k % 2 == 1) {
      const Doubles weight = doubles_at(rows[list.item[--k]] + lane);
      remaining += weight;
      product *= weight / remaining;
    }
    take_exponent(product, exponent);
    for (; k > 0; k -= 2) {
      const Doubles later = doubles_at(rows[list.item[k - 1]] + lane);
      const Doubles earlier = doubles_at(rows[list.item[k - 2]] + lane);
      const Doubles at_later = remaining + later;
      remaining += later + earlier;
      product *= (later * earlier) / (at_later * remaining);
      take_exponent(product, exponent);
    }
    exponent &= possible;
    highest = exponent > highest ? exponent : highest;
    doubles_at(sums + lane) = possible ? product : Doubles{};
    doubles_at(exponents + lane) = reinterpret_cast<Doubles>(exponent);
  }

  const std::int64_t top = std::max({highest[0], highest[1], highest[2], highest[3]});
  double before = 0;
  for (int lane = 0; lane < rows.lanes; lane += kLaneBlock) {
    const Words field =
        reinterpret_cast<Words>(Doubles{doubles_at(exponents + lane)}) - top + kExponentBias;
    const auto scale = reinterpret_cast<Doubles>((field & (field > 0)) << kMantissaWidth);
    const Doubles term = doubles_at(sums + lane) * scale;
    const double pair = term[0] + term[1];
    const Doubles partial{term[0], pair, pair + term[2], pair + term[2] + term[3]};
    doubles_at(sums + lane) = before + partial;
    before += partial[3];
  }
  const std::int64_t n_taken = list.size / 2 + 1;
  return kLog2 * static_cast<double>(top - n_taken * kExponentBias);
}

}  // namespace

double subtract_rows(const LaneRows rows, const List list, const double* const total,
                     double* const rest) {
  return run_vectorised<subtract_rows_kernel>(rows, list, total, rest);
}

double LaneScores::weigh(const LaneRows rows, const List list, const double* const rest,
                         const double* const prior) {
  sums_.resize(rows.lanes);
  exponents_.resize(rows.lanes);
  const double log_scale =
      run_vectorised<weigh_lanes_kernel>(rows, list, rest, prior, sums_.data(), exponents_.data());
  return std::log(sums_.back()) + log_scale;
}

}  // namespace dppl
