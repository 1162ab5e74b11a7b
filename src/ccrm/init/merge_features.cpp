#include "ccrm/init/merge_features.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ccrm/options.h"
#include "common/lists.h"
#include "common/simd/vector_math.h"

namespace dppl::ccrm {
namespace {

// Some links by feature: the user's share of the feature, and the item's, both over the root of the
// link's rate. The rows are padded with zeros.
struct LinkShares {
  Eigen::MatrixXf user;
  Eigen::MatrixXf item;

  LinkShares(const Weights& weights, const Eigen::VectorXf& size, const std::vector<Pair>& links)
      : user(Eigen::MatrixXf::Zero(round_up(count_of(links)), weights.rank())), item(user) {
    for (int i = 0; i < count_of(links); ++i) {
      const auto user_weights = weights.users.col(links[i].user);
      const auto item_weights = weights.items.col(links[i].item);
      const float root = std::sqrt(user_weights.dot(item_weights) + 1e-30F);
      user.row(i) = user_weights / root;
      item.row(i) = item_weights.cwiseQuotient(size) / root;
    }
  }
};

// A merge changes a link's rate by `harmonic` times the differences between the two features'
// shares. The cost sums the squares of the relative changes, each capped at about 1.
DPPL_KERNEL float merge_cost(const LinkShares* const links, const int a, const int b,
                             const float harmonic) {
  Floats sum{};
  for (Eigen::Index i = 0; i < links->user.rows(); i += kFloatLanes) {
    const Floats user_difference = floats_at(&links->user(i, a)) - floats_at(&links->user(i, b));
    const Floats item_difference = floats_at(&links->item(i, a)) - floats_at(&links->item(i, b));
    const Floats change = harmonic * user_difference * item_difference;
    sum += 1 - 1 / (1 + change * change);
  }
  return sum_of_lanes(sum);
}

std::vector<Pair> spaced_links(const Lists& lists) {
  const std::size_t step = lists.item.size() / options::kMaxSampledLinks + 1;
  std::vector<Pair> links;
  int user = 0;
  for (std::size_t i = 0; i < lists.item.size(); i += step) {
    while (lists.start[user + 1] <= i) ++user;
    links.push_back({user, lists.item[i]});
  }
  return links;
}

// Row k of the result is the sum of the rows that `target` sends to k.
Eigen::MatrixXf sum_rows(const Eigen::MatrixXf& counts, const std::vector<int>& target,
                         const int rank) {
  Eigen::MatrixXf sums = Eigen::MatrixXf::Zero(rank, counts.cols());
  for (Eigen::Index row = 0; row < counts.cols(); ++row) {
    for (int k = 0; k < count_of(target); ++k) sums(target[k], row) += counts(k, row);
  }
  return sums;
}

}  // namespace

Counts merge_features(const Counts& counts, const Graph& graph, const int rank, const Job& job) {
  const Weights weights = weights_from(counts);
  Eigen::VectorXf size = feature_sizes(weights.items);
  LinkShares shares(weights, size, spaced_links(graph.users.links));
  std::vector<int> kept(weights.rank());
  std::iota(kept.begin(), kept.end(), 0);
  std::vector<int> target = kept;
  Eigen::MatrixXf cost = Eigen::MatrixXf::Constant(weights.rank(), weights.rank(), HUGE_VALF);
  const auto update_cost = [&](const int a, const int b) {
    job.checkpoint();
    const float harmonic = size[a] * size[b] / (size[a] + size[b]);
    cost(a, b) = cost(b, a) = run_vectorised<merge_cost>(&shares, a, b, harmonic);
  };
  for (const int a : kept) {
    for (int b = 0; b < a; ++b) update_cost(a, b);
  }
  while (count_of(kept) > rank) {
    int a = 0;
    int b = 0;
    cost.minCoeff(&a, &b);
    const float share = size[b] / (size[a] + size[b]);
    std::replace(target.begin(), target.end(), b, a);
    shares.user.col(a) += share * (shares.user.col(b) - shares.user.col(a));
    shares.item.col(a) += share * (shares.item.col(b) - shares.item.col(a));
    size[a] += size[b];
    cost.row(b).fill(HUGE_VALF);
    cost.col(b).fill(HUGE_VALF);
    kept.erase(std::remove(kept.begin(), kept.end(), b), kept.end());
    for (const int other : kept) {
      if (other != a) update_cost(a, other);
    }
  }
  for (int& k : target) k = static_cast<int>(std::find(kept.begin(), kept.end(), k) - kept.begin());
  return {sum_rows(counts.users, target, rank), sum_rows(counts.items, target, rank),
          counts.prior_scale};
}

}  // namespace dppl::ccrm
