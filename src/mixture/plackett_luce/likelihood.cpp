#include "mixture/plackett_luce/likelihood.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/numerics.h"
#include "common/simd/vectors.h"

namespace dppl::mixture {
namespace {

static_assert(sizeof(Doubles) == kColumnBlock * sizeof(double));

// Runs the step over all columns. It takes two blocks at once where it can, since they
// share the item numbers and a cache line.
template <typename Step>
DPPL_KERNEL void for_column_blocks(const int width, Step& step) {
  int column = 0;
  for (; column + 2 * kColumnBlock <= width; column += 2 * kColumnBlock)
    step.template run<2>(column);
  if (column < width) step.template run<1>(column);
}

struct Subtraction {
  WeightRows rows;
  List list;
  const double* total;
  double* rest;
  Doubles smallest;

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
      smallest = left < smallest ? left : smallest;
    }
  }
};

DPPL_KERNEL double subtract_rows_kernel(const WeightRows rows, const List list,
                                        const double* const total, double* const rest) {
  Subtraction step{rows, list, total, nullptr, doubles_at(total)};
  step.rest = rest;
  for_column_blocks(rows.width, step);
  return std::min({step.smallest[0], step.smallest[1], step.smallest[2], step.smallest[3]});
}

// Works from the list's end, so that each denominator is a sum and nothing cancels. It takes one
// division for two entries, and no logarithm.
struct Multiplication {
  WeightRows rows;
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

DPPL_KERNEL double log_prob_kernel(const WeightRows rows, const List list, const double* const rest,
                                   const double* const prior, double* const sums,
                                   double* const exponents) {
  Multiplication step{rows, list, rest, prior, sums, exponents, Words{}};
  for_column_blocks(rows.width, step);
  const Words& highest = step.highest;
  const std::int64_t top = std::max({highest[0], highest[1], highest[2], highest[3]});
  double before = 0;
  for (int column = 0; column < rows.width; column += kColumnBlock) {
    const Words field =
        reinterpret_cast<Words>(Doubles{doubles_at(exponents + column)}) - top + kExponentBias;
    const auto scale = reinterpret_cast<Doubles>((field & (field > 0)) << kMantissaWidth);
    const Doubles term = doubles_at(sums + column) * scale;
    const double pair = term[0] + term[1];
    const Doubles partial{term[0], pair, pair + term[2], pair + term[2] + term[3]};
    doubles_at(sums + column) = before + partial;
    before += partial[3];
  }
  const std::int64_t n_taken = list.size / 2 + 1;
  return kLog2 * static_cast<double>(top - n_taken * kExponentBias);
}

DPPL_KERNEL void divide_kernel(double* const values, const int n, const double* const listed,
                               const double rest) {
  int k = 0;
  for (; k + 4 <= n; k += 4) doubles_at(values + k) /= doubles_at(listed + k) + rest;
  for (; k < n; ++k) values[k] /= listed[k] + rest;
}

DPPL_KERNEL void repeat_row_kernel(const double* const row, const int width, const int n_rows,
                                   double* target) {
  for (int k = 0; k < n_rows; ++k, target += width) {
    for (int b = 0; b < width / kColumnBlock; ++b) doubles_at(target, b) = doubles_at(row, b);
  }
}

}  // namespace

void ListWeights::prepare(const PlackettLuce& model, const List list) {
  size_ = list.size;
  stages_ = model.n_stages(list);
  subsets_ = model.subsets;
  if (count_of(listed_from_) <= size_) {
    weight_.resize(size_);
    listed_from_.resize(size_ + 1);
  }
  listed_from_[size_] = 0;
}

double ListWeights::log_denominator() const {
  LogProduct product;
  for (int k = 0; k < stages_; ++k) product.multiply(remaining(k));
  return product.log();
}

void ListWeights::divide_by_remaining(double* const values) const {
  run_vectorised<divide_kernel>(values, stages_, listed_from_.data(), rest_);
}

void repeat_row(const std::vector<double>& row, const int n_rows, WeightArray& rows) {
  if (rows.size() < row.size() * n_rows) rows.resize(row.size() * n_rows);
  run_vectorised<repeat_row_kernel>(row.data(), count_of(row), n_rows, rows.data());
}

double subtract_rows(const WeightRows rows, const List list, const double* const total,
                     double* const rest) {
  return run_vectorised<subtract_rows_kernel>(rows, list, total, rest);
}

double ComponentScores::log_prob(const WeightRows rows, const List list, const double* const rest,
                                 const double* const prior) {
  sums_.resize(rows.width);
  exponents_.resize(rows.width);
  const double log_scale =
      run_vectorised<log_prob_kernel>(rows, list, rest, prior, sums_.data(), exponents_.data());
  return std::log(sums_.back()) + log_scale;
}

}  // namespace dppl::mixture
