#include "ccrm/posterior/top_items.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/simd/vector_math.h"

namespace dppl::ccrm {
namespace {

constexpr int kGroup = 4 * kFloatLanes;

// The candidates, in groups by falling total weight, with the features of all draws end to end. The
// probability is concave in the rate, so the mean rate bounds the mean probability (Jensen), and
// most items are ruled out by a dot product.
struct CandidateIndex {
  std::vector<int> item;
  int n_features = 0;
  std::vector<Eigen::MatrixXf> weights;  // By group: items by features.
  Eigen::MatrixXf max_weights;           // Features by groups, over that group and all later ones.

  CandidateIndex(const Draws& draws, std::vector<int> candidates, const Job& job)
      : item(std::move(candidates)) {
    Eigen::VectorXf total = Eigen::VectorXf::Zero(draws.front().items.cols());
    for (const WeightsView& draw : draws) {
      total += draw.items.colwise().sum().transpose();
      n_features += draw.rank();
    }
    std::stable_sort(item.begin(), item.end(), [&](int a, int b) { return total[a] > total[b]; });
    const int n_groups = (count_of(item) + kGroup - 1) / kGroup;
    weights.assign(n_groups, Eigen::MatrixXf::Zero(kGroup, n_features));
    max_weights.setZero(n_features, n_groups + 1);
    for (int group = n_groups - 1; group >= 0; --group) {
      job.checkpoint();
      for (int i = 0; i < size_of(group); ++i) {
        int first = 0;
        for (const WeightsView& draw : draws) {
          weights[group].row(i).segment(first, draw.rank()) =
              draw.items.col(item[group * kGroup + i]);
          first += draw.rank();
        }
      }
      max_weights.col(group) =
          max_weights.col(group + 1).cwiseMax(weights[group].colwise().maxCoeff().transpose());
    }
  }

  int size_of(const int group) const { return std::min(kGroup, count_of(item) - group * kGroup); }
};

DPPL_KERNEL void sum_rates(const float* const user, const float* weights, const int n_features,
                           float* const rates) {
  std::array<Floats, kGroup / kFloatLanes> sums{};
  for (int k = 0; k < n_features; ++k) {
    DPPL_UNROLL
    for (Floats& sum : sums) {
      sum += user[k] * floats_at(weights);
      weights += kFloatLanes;
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i) floats_at(rates + i * kFloatLanes) = sums[i];
}

double mean_probability(const Draws& draws, const Eigen::VectorXf& user, const int item) {
  double total = 0;
  int first = 0;
  for (const WeightsView& draw : draws) {
    total += link_probability(user.segment(first, draw.rank()).dot(draw.items.col(item)));
    first += draw.rank();
  }
  return total / count_of(draws);
}

std::vector<Scored> top_items_for(const Draws& draws, const CandidateIndex& index,
                                  const Eigen::VectorXf& user, const std::vector<int>& owned,
                                  const int n) {
  TopN best(n);
  // The sum of the draws' rates that an item needs, less a margin for rounding.
  double threshold = 0;
  std::array<float, kGroup> rates{};
  for (int group = 0; group < count_of(index.weights); ++group) {
    if (group % 4 == 0 && user.dot(index.max_weights.col(group)) < threshold) break;
    run_vectorised<sum_rates>(user.data(), index.weights[group].data(), index.n_features,
                              rates.data());
    for (int i = 0; i < index.size_of(group); ++i) {
      if (rates[i] < threshold) continue;
      const int item = index.item[group * kGroup + i];
      if (std::binary_search(owned.begin(), owned.end(), item)) continue;
      best.offer({item, mean_probability(draws, user, item)});
      if (best.is_full()) {
        threshold = -0.999 * count_of(draws) * std::log1p(-std::min(best.lowest(), 1 - 1e-9));
      }
    }
  }
  return std::move(best).sorted();
}

}  // namespace

std::vector<std::vector<Scored>> top_items(const Draws& draws, const Lists& lists,
                                           const UserWeights& user_weights,
                                           std::vector<int> candidates, const int n,
                                           const ExecutionContext& context) {
  const CandidateIndex index(draws, std::move(candidates), context.job);
  std::vector<std::vector<Scored>> best(lists.count());
  context.for_each(lists.count(), [&](const int list) {
    Eigen::VectorXf user(index.n_features);
    for (int draw = 0, first = 0; draw < count_of(draws); first += draws[draw++].rank()) {
      user.segment(first, draws[draw].rank()) = user_weights(list, draw);
    }
    std::vector<int> owned(lists[list].begin(), lists[list].end());
    std::sort(owned.begin(), owned.end());
    best[list] = top_items_for(draws, index, user, owned, n);
  });
  return best;
}

}  // namespace dppl::ccrm
