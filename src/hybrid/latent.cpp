#include "hybrid/latent.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "common/huge_page_vector.h"
#include "common/random/rng.h"
#include "hybrid/floats.h"

namespace dppl::hybrid {
namespace {

constexpr int kRounds = 20;
// Added to every count, as a gamma prior would.
constexpr float kPriorCount = 0.03F;

// For each user or each item, how many of its entries each feature accounts for.
struct Counts {
  Counts(const int n, const int n_features, Rng rng)
      : n_rows(n),
        rank(n_features),
        width(round_up(rank)),
        values(static_cast<std::size_t>(n) * width) {
    for (int row = 0; row < n_rows; ++row) {
      std::generate_n((*this)[row], rank, [&] { return static_cast<float>(rng.exponential()); });
    }
  }

  float* operator[](const int row) { return values.data() + std::ptrdiff_t{row} * width; }
  const float* operator[](const int row) const {
    return values.data() + std::ptrdiff_t{row} * width;
  }

  std::vector<double> totals() const {
    std::vector<double> sums(rank);
    for (int row = 0; row < n_rows; ++row) {
      for (int k = 0; k < rank; ++k) sums[k] += (*this)[row][k];
    }
    return sums;
  }

  int n_rows;
  int rank;
  int width;
  HugePageVector<float> values;
};

// Sums the partners' rows, each divided by its product with `own`. Prefetching runs on into the
// next lists, up to `last_partner`.
DPPL_KERNEL void sum_shares(float* const sum, const float* const own, const Counts* const others,
                            const List partners, const int* const last_partner) {
  constexpr int kAhead = 12;
  for (int k = 0; k < partners.size; ++k) {
    const float* const soon =
        (*others)[partners
                      .item[std::min<std::ptrdiff_t>(k + kAhead, last_partner - partners.item)]];
    __builtin_prefetch(soon);
    __builtin_prefetch(soon + others->width - 1);
    const float* const other = (*others)[partners.item[k]];
    add_scaled(sum, other, 1 / dot(own, other, others->width), others->width);
  }
}

// Divides each row's entries among the features, in proportion to the two sides' counts.
void share_entries(Counts& counts, const Counts& others, const Lists& partners,
                   const ExecutionContext& work) {
  const std::vector<double> totals = others.totals();
  std::vector<float> scale(counts.rank);
  std::transform(totals.begin(), totals.end(), scale.begin(),
                 [](const double total) { return static_cast<float>(1 / total); });
  work.for_each(
      counts.n_rows, [&] { return std::vector<float>(counts.width); },
      [&](const int row, std::vector<float>& sum) {
        float* const own = counts[row];
        for (int k = 0; k < counts.rank; ++k) own[k] *= scale[k];
        std::fill(sum.begin(), sum.end(), 0);
        run_vectorised<sum_shares>(sum.data(), own, &others, partners[row], &partners.item.back());
        for (int k = 0; k < counts.rank; ++k) own[k] = own[k] * sum[k] + kPriorCount;
      });
}

Lists users_by_item(const Baskets& baskets) {
  Lists users;
  users.item.reserve(baskets.histories().item.size());
  for (int item = 0; item < baskets.n_items(); ++item) {
    for (const int basket : baskets.holding(item)) users.item.push_back(baskets.user(basket));
    users.end_list();
  }
  return users;
}

}  // namespace

std::vector<float> fit_latent(const Baskets& baskets, const int rank, const std::uint64_t seed,
                              const ExecutionContext& work) {
  if (rank == 0) return {};
  const Lists owners = users_by_item(baskets);
  Counts users(baskets.histories().count(), rank, Rng(seed, 0));
  Counts items(baskets.n_items(), rank, Rng(seed, 1));
  for (int round = 0; round < kRounds; ++round) {
    share_entries(users, items, baskets.histories(), work);
    share_entries(items, users, owners, work);
  }
  const std::vector<double> totals = items.totals();
  const double total = std::accumulate(totals.begin(), totals.end(), 0.0);
  for (int item = 0; item < items.n_rows; ++item) {
    float* const row = items[item];
    const double sum = std::accumulate(row, row + rank, 0.0);
    for (int k = 0; k < rank; ++k) row[k] *= static_cast<float>(std::sqrt(total / totals[k]) / sum);
  }
  return {items.values.begin(), items.values.end()};
}

}  // namespace dppl::hybrid
