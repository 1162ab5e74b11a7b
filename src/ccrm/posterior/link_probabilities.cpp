#include "ccrm/posterior/link_probabilities.h"

#include <algorithm>

#include "common/lists.h"

namespace dppl::ccrm {

std::vector<LinkProbability> link_probabilities(const Draws& draws, const std::vector<Pair>& pairs,
                                                const double level,
                                                const ExecutionContext& context) {
  constexpr int kBlock = 1024;
  const int n_draws = count_of(draws);
  std::vector<LinkProbability> result(pairs.size());
  context.for_each((count_of(pairs) + kBlock - 1) / kBlock, [&](const int block) {
    const int first = block * kBlock;
    const int n = std::min(kBlock, count_of(pairs) - first);
    Eigen::MatrixXd probabilities(n_draws, n);
    for (int draw = 0; draw < n_draws; ++draw) {
      const auto& [users, items] = draws[draw];
      for (int i = 0; i < n; ++i) {
        const auto [user, item] = pairs[first + i];
        probabilities(draw, i) = link_probability(users.col(user).dot(items.col(item)));
      }
    }
    for (int i = 0; i < n; ++i) {
      const double mean = probabilities.col(i).mean();
      result[first + i] = {mean, central_interval(&probabilities(0, i), n_draws, level)};
    }
  });
  return result;
}

}  // namespace dppl::ccrm
