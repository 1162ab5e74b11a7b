#include "ccrm/posterior/link_probabilities.h"

#include <algorithm>

#include "common/lists.h"

namespace dppl::ccrm {

std::vector<double> link_probabilities(const Draws& draws, const std::vector<Pair>& pairs,
                                       const ExecutionContext& context) {
  // A block of pairs goes through one draw at a time, which keeps that draw in the cache.
  constexpr int kBlock = 1024;
  std::vector<double> result(pairs.size());
  context.for_each((count_of(pairs) + kBlock - 1) / kBlock, [&](const int block) {
    const int end = std::min((block + 1) * kBlock, count_of(pairs));
    for (const auto& [users, items] : draws) {
      for (int i = block * kBlock; i < end; ++i) {
        const auto [user, item] = pairs[i];
        result[i] += link_probability(users.col(user).dot(items.col(item)));
      }
    }
  });
  for (double& sum : result) sum /= count_of(draws);
  return result;
}

std::vector<RateMoments> rate_moments(const MomentsView& moments, const std::vector<Pair>& pairs,
                                      const ExecutionContext& context) {
  std::vector<RateMoments> result(pairs.size());
  context.for_each(count_of(pairs), [&](const int i) {
    const auto [user, item] = pairs[i];
    for (int k = 0; k < moments.mean.rank(); ++k) {
      const double user_mean = moments.mean.users(k, user);
      const double item_mean = moments.mean.items(k, item);
      const double item_variance = moments.variance.items(k, item);
      result[i].mean += user_mean * item_mean;
      result[i].variance +=
          user_mean * user_mean * item_variance +
          moments.variance.users(k, user) * (item_mean * item_mean + item_variance);
    }
  });
  return result;
}

}  // namespace dppl::ccrm
