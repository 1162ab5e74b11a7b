#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include <boost/random/normal_distribution.hpp>

#include "common/simd/vectors.h"

namespace dppl {

// The finaliser of SplitMix64: spreads any change of its input over all 64 bits.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

// Equal-area strips under exp(-x), after Marsaglia and Tsang (2000). Strip 0 holds the tail.
struct ExponentialStrips {
  static constexpr std::size_t kCount = 256;
  std::array<double, kCount + 1> width;
  std::array<double, kCount + 1> height;
};
extern const ExponentialStrips kExponentialStrips;

// One step of xoshiro256++ (Blackman and Vigna 2021), on a word or on a vector of words.
template <typename Word>
DPPL_KERNEL void xoshiro_step(std::array<Word, 4>& state, Word& result) {
  const Word sum = state[0] + state[3];
  result = ((sum << 23U) | (sum >> 41U)) + state[0];
  const Word shifted = state[1] << 17U;
  state[2] ^= state[0];
  state[3] ^= state[1];
  state[1] ^= state[2];
  state[0] ^= state[3];
  state[2] ^= shifted;
  state[3] = (state[3] << 45U) | (state[3] >> 19U);
}

// A random stream and the draws that the samplers need.
// Each unit of parallel work takes its own stream, so the thread count never changes a result.
class Rng {
 public:
  using result_type = std::uint64_t;

  explicit Rng(const std::uint64_t seed, const std::uint64_t stream = 0) {
    std::uint64_t counter = scramble(seed) ^ scramble(~stream);
    for (std::uint64_t& word : state_) {
      counter += 0x9e3779b97f4a7c15U;
      word = scramble(counter);
    }
  }

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

  result_type operator()() {
    result_type result = 0;
    xoshiro_step(state_, result);
    return result;
  }

  // Strictly between 0 and 1.
  double uniform() { return to_unit((*this)()); }

  // Uniform on 0, ..., n - 1.
  template <typename Integer>
  Integer below(const Integer n) {
    return static_cast<Integer>(uniform() * static_cast<double>(n));
  }

  double exponential() {
    double x = 0;
    fill_exponential(&x, 1);
    return x;
  }

  // One is drawn per entry and sweep, so the common case takes one word, and works on a copy of
  // the stream that stays in registers.
  void fill_exponential(double* const values, const int n) {
    Rng stream = *this;
    for (int k = 0; k < n; ++k) {
      const std::uint64_t bits = stream();
      const std::size_t strip = bits % ExponentialStrips::kCount;
      values[k] = to_unit(bits) * kExponentialStrips.width[strip];
      if (values[k] < kExponentialStrips.width[strip + 1]) continue;
      *this = stream;
      values[k] = exponential_edge(strip, values[k]);
      stream = *this;
    }
    *this = stream;
  }

  double normal() { return boost::random::normal_distribution<double>()(*this); }

  // Gamma with rate 1. Shape 0 gives 0, and a tiny shape may underflow to 0.
  double gamma(double shape);

  // The logarithm of a gamma draw, finite for every positive shape.
  double log_gamma(double shape);

  int binomial(int n, double probability);

  // The Metropolis-Hastings decision. A ratio that is NaN is refused.
  bool accept(const double log_ratio) { return -exponential() < log_ratio; }

  // An index drawn in proportion to the steps of the first n > 0 running sums.
  int from_running_sums(const double* const sums, int n) {
    const double target = uniform() * sums[n - 1];
    int first = 0;
    while (n > 1) {
      const int half = n / 2;
      first += sums[first + half - 1] < target ? half : 0;
      n -= half;
    }
    return first;
  }

  // Puts a uniform sample of `count` values, in random order, at the front.
  template <typename Value>
  void shuffle_front(std::vector<Value>& values, const std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      std::swap(values[i], values[i + below(values.size() - i)]);
    }
  }

 private:
  static double to_unit(const std::uint64_t bits) {
    return static_cast<double>(static_cast<std::int64_t>((bits >> 11U) | 1U)) * 0x1p-53;
  }
  double exponential_edge(std::size_t strip, double x);

  std::array<std::uint64_t, 4> state_{};
};

// The shares x / (x + y) and y / (x + y) of two gamma draws. Each is accurate even when tiny.
std::pair<double, double> beta_shares(double shape_x, double shape_y, Rng& rng);

}  // namespace dppl
