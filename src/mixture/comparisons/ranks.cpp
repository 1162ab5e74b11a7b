#include "mixture/comparisons/ranks.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstddef>

#include "common/simd/vectors.h"
#include "mixture/plackett_luce/likelihood.h"

namespace dppl::mixture {
namespace {

// Over the sets of items that are still on offer, from the whole down.
void add_exact(const std::vector<double>& weights, const double share, std::vector<double>& table) {
  const std::size_t n = weights.size();
  std::vector<double> reached(std::size_t{1} << n);
  reached.back() = share;
  for (std::size_t set = reached.size() - 1; set > 0; --set) {
    const std::bitset<64> members(set);
    double mass = 0;
    for (std::size_t k = 0; k < n; ++k) mass += members[k] ? weights[k] : 0;
    const std::size_t rank = n - members.count();
    for (std::size_t k = 0; k < n; ++k) {
      if (!members[k]) continue;
      const double chosen = reached[set] * (weights[k] / mass);
      table[k * n + rank] += chosen;
      reached[set - (std::size_t{1} << k)] += chosen;
    }
  }
}

// An item's rank is the number of earlier times. Counting them is three times as fast as sorting
// for 30 items, and about as fast for the 500 that may be compared.
DPPL_KERNEL void add_ranks(const double* const times, const int n, const double share,
                           double* const table) {
  for (int first = 0; first < n; first += kColumnBlock) {
    const Doubles own = doubles_at(times + first);
    Words ranks{};
    DPPL_UNROLL for (int other = 0; other < n; ++other) ranks -= times[other] < own;
    for (int lane = 0; lane < std::min(kColumnBlock, n - first); ++lane)
      table[std::ptrdiff_t{first + lane} * n + ranks[lane]] += share;
  }
}

// A ranking is the order of arrivals, after exponential times with the weights as rates.
void add_simulated(const std::vector<double>& weights, const double kappa, const int n_rankings,
                   const double share, std::vector<double>& table, Rng& rng) {
  const int n = count_of(weights);
  std::vector<double> times(padded_width(n));
  for (int ranking = 0; ranking < n_rankings; ++ranking) {
    for (int k = 0; k < n; ++k)
      times[k] = rng.exponential() / (weights[k] * (kappa > 0 ? floored(rng.gamma(kappa)) : 1));
    run_vectorised<add_ranks>(times.data(), n, share / n_rankings, table.data());
  }
}

}  // namespace

std::vector<double> rank_probabilities(const ComponentDraws& draws, const Population& population,
                                       const std::uint64_t seed, const ExecutionContext& context) {
  const int n = draws.n_items;
  const bool is_exact =
      !draws.panel[0].is_personal() &&
      std::ldexp(1.0 * n * count_of(population.point), n) <= Options::kMaxExactRankSteps;
  // A fixed number of parts, so that the threads do not change the sums.
  constexpr int kParts = 8;
  std::vector<std::vector<double>> tables(kParts,
                                          std::vector<double>(static_cast<std::size_t>(n) * n));
  context.for_each(kParts, [&](const int part) {
    Rng rng(seed, part);
    std::vector<double> weights(n);
    for (int d = part; d < population.n_draws(); d += kParts) {
      context.job.checkpoint();
      for (int member = population.first_member[d]; member < population.first_member[d + 1];
           ++member) {
        for (int k = 0; k < n; ++k) weights[k] = draws.weights_of(k)[population.point[member]];
        const double share = population.share[member] / population.n_draws();
        if (is_exact) {
          add_exact(weights, share, tables[part]);
        } else {
          const auto n_rankings = static_cast<int>(share * Options::kSimulatedRankEntries / n) + 1;
          add_simulated(weights, draws.panel[population.draw[d]].kappa, n_rankings, share,
                        tables[part], rng);
        }
      }
    }
  });
  for (int part = 1; part < kParts; ++part) {
    for (std::size_t cell = 0; cell < tables[0].size(); ++cell)
      tables[0][cell] += tables[part][cell];
  }
  return tables[0];
}

}  // namespace dppl::mixture
