#include "hybrid/signals/latent.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "common/huge_page_vector.h"
#include "common/random/rng.h"
#include "hybrid/algebra/float_kernels.h"
#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

// For each user or each item, how many of its entries each feature accounts for.
struct ExpectedCounts {
  ExpectedCounts(const int n, const int n_features, Rng rng)
      : n_rows(n),
        rank(n_features),
        width(round_up(rank)),
        values(static_cast<std::size_t>(n) * width),
        weights(n, 1) {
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
      for (int k = 0; k < rank; ++k) sums[k] += weights[row] * (*this)[row][k];
    }
    return sums;
  }

  int n_rows;
  int rank;
  int width;
  HugePageVector<float> values;
  std::vector<float> weights;  // The users that a row stands for.
};

// Sums the rows of `partners` (a user's items, or an item's users), each divided by its dot product
// with `own`. Prefetching runs on into the next lists, up to `last_partner`.
DPPL_KERNEL void sum_shares(float* const sum, const float* const own,
                            const ExpectedCounts* const others, const List partners,
                            const int* const last_partner) {
  constexpr int kAhead = 12;
  for (int k = 0; k < partners.size; ++k) {
    const auto ahead = std::min<std::ptrdiff_t>(k + kAhead, last_partner - partners.item);
    const float* const upcoming = (*others)[partners.item[ahead]];
    __builtin_prefetch(upcoming);
    __builtin_prefetch(upcoming + others->width - 1);
    const float* const other = (*others)[partners.item[k]];
    const float weight = others->weights[partners.item[k]];
    add_scaled(sum, other, weight / dot(own, other, others->width), others->width);
  }
}

// One EM step for one side: divides each row's entries among the features, in proportion to the two
// sides' counts.
void update_counts(ExpectedCounts& counts, const ExpectedCounts& others, const Lists& partners,
                   const ExecutionContext& context) {
  const std::vector<double> totals = others.totals();
  std::vector<float> scale(counts.rank);
  std::transform(totals.begin(), totals.end(), scale.begin(),
                 [](const double total) { return static_cast<float>(1 / total); });
  context.for_each(
      counts.n_rows, [&] { return std::vector<float>(counts.width); },
      [&](const int row, std::vector<float>& sum) {
        float* const own = counts[row];
        for (int k = 0; k < counts.rank; ++k) own[k] *= scale[k];
        std::fill(sum.begin(), sum.end(), 0);
        run_vectorised<sum_shares>(sum.data(), own, &others, partners[row], &partners.item.back());
        for (int k = 0; k < counts.rank; ++k) own[k] = own[k] * sum[k] + options::kLatentPriorCount;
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
                              const ExecutionContext& context) {
  if (rank == 0) return {};
  const Lists owners = users_by_item(baskets);
  ExpectedCounts users(baskets.histories().count(), rank, Rng(seed, 0));
  for (int user = 0; user < users.n_rows; ++user) {
    users.weights[user] = static_cast<float>(baskets.weight(user));
  }
  ExpectedCounts items(baskets.n_items(), rank, Rng(seed, 1));
  for (int iteration = 0; iteration < options::kLatentIterations; ++iteration) {
    update_counts(users, items, baskets.histories(), context);
    update_counts(items, users, owners, context);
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
