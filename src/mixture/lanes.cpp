#include "mixture/lanes.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/numerics.h"
#include "common/simd/vectors.h"

namespace dppl {
namespace {

static_assert(sizeof(Doubles) == kLaneBlock * sizeof(double));

// Runs the step over all lanes. It takes two blocks at once where it can, since they
// share the item numbers and a cache line.
template <typename Step>
DPPL_KERNEL void for_lane_blocks(const int lanes, Step& step) {
  int lane = 0;
  for (; lane + 2 * kLaneBlock <= lanes; lane += 2 * kLaneBlock) step.template run<2>(lane);
  if (lane < lanes) step.template run<1>(lane);
}

struct Subtraction {
  LaneRows rows;
  List list;
  const double* total;
  double* rest;
  Doubles least;

  template <int kBlocks>
  DPPL_KERNEL void run(const int first) {
    std::array<Doubles, kBlocks> listed{};
    int k = list.size;
    if (k % 2 == 1) {
      const double* const row = rows[list.item[--k]] + first;
      DPPL_UNROLL for (int b = 0; b < kBlocks; ++b) listed[b] = doubles_at(row, b);
    }
    for (; k > 0; k -= 2) {
      const double* const later = rows[list.item[k - 1]] + first;
      const double* const earlier = rows[list.item[k - 2]] + first;
      DPPL_UNROLL for (int b = 0; b < kBlocks; ++b) {
        listed[b] += doubles_at(later, b) + doubles_at(earlier, b);
      }
    }
    DPPL_UNROLL for (int b = 0; b < kBlocks; ++b) {
      const Doubles left = doubles_at(total + first, b) - listed[b];
      doubles_at(rest + first, b) = left > 0 ? left : Doubles{};
      least = left < least ? left : least;
    }
  }
};

DPPL_KERNEL double subtract_rows_kernel(const LaneRows rows, const List list,
                                        const double* const total, double* const rest) {
  Subtraction step{rows, list, total, nullptr, doubles_at(total)};
  step.rest = rest;
  for_lane_blocks(rows.lanes, step);
  return std::min({step.least[0], step.least[1], step.least[2], step.least[3]});
}

// Works from the list's end, so that each denominator is a sum and nothing cancels. It takes one
// division for two entries, and no logarithm.
struct Multiplication {
  LaneRows rows;
  List list;
  const double* rest;
  const double* prior;
  double* mantissas;
  double* exponents;
  Words highest;

  template <int kBlocks>
  DPPL_KERNEL void run(const int first) {
    std::array<Doubles, kBlocks> remaining{};
    std::array<Doubles, kBlocks> product{};
    std::array<Words, kBlocks> exponent{};
    const int n_paired = list.size - list.size % 2;
    DPPL_UNROLL for (int b = 0; b < kBlocks; ++b) {
      remaining[b] = doubles_at(rest + first, b);
      product[b] = doubles_at(prior + first, b);
      if (n_paired < list.size) {
        const Doubles weight = doubles_at(rows[list.item[n_paired]] + first, b);
        remaining[b] += weight;
        product[b] *= weight / remaining[b];
      }
      take_exponent(product[b], exponent[b]);
    }
    for (int k = n_paired; k > 0; k -= 2) {
      const double* const later_row = rows[list.item[k - 1]] + first;
      const double* const earlier_row = rows[list.item[k - 2]] + first;
      DPPL_UNROLL for (int b = 0; b < kBlocks; ++b) {
        const Doubles later = doubles_at(later_row, b);
        const Doubles earlier = doubles_at(earlier_row, b);
        const Doubles at_later = remaining[b] + later;
        remaining[b] = at_later + earlier;
        product[b] *= (later * earlier) / (at_later * remaining[b]);
        take_exponent(product[b], exponent[b]);
      }
    }
    DPPL_UNROLL for (int b = 0; b < kBlocks; ++b) {
      const Words possible = doubles_at(prior + first, b) > 0;
      exponent[b] &= possible;
      highest = exponent[b] > highest ? exponent[b] : highest;
      doubles_at(mantissas + first, b) = possible ? product[b] : Doubles{};
      doubles_at(exponents + first, b) = reinterpret_cast<Doubles>(exponent[b]);
    }
  }
};

DPPL_KERNEL double weigh_lanes_kernel(const LaneRows rows, const List list,
                                      const double* const rest, const double* const prior,
                                      double* const sums, double* const exponents) {
  Multiplication step{rows, list, rest, prior, sums, exponents, Words{}};
  for_lane_blocks(rows.lanes, step);
  const Words& highest = step.highest;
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

DPPL_KERNEL void repeat_row_kernel(const double* const row, const int lanes, const int n_rows,
                                   double* target) {
  for (int k = 0; k < n_rows; ++k, target += lanes) {
    for (int b = 0; b < lanes / kLaneBlock; ++b) doubles_at(target, b) = doubles_at(row, b);
  }
}

}  // namespace

void repeat_row(const std::vector<double>& row, const int n_rows, LaneValues& rows) {
  if (rows.size() < row.size() * n_rows) rows.resize(row.size() * n_rows);
  run_vectorised<repeat_row_kernel>(row.data(), count_of(row), n_rows, rows.data());
}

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
