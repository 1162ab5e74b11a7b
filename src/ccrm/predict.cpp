#include "ccrm/predict.h"

#include <algorithm>

#include "common/lists.h"
#include "common/parallel/parallel_for.h"

namespace dppl::ccrm {

std::vector<LinkChance> link_chances(const Draws& draws, const std::vector<Pair>& pairs,
                                     const double level, const int threads, const Job& job) {
  constexpr int kBlock = 1024;
  const int n_draws = count_of(draws);
  std::vector<LinkChance> result(pairs.size());
  parallel_for((count_of(pairs) + kBlock - 1) / kBlock, threads, [&](const int block, int) {
    job.checkpoint();
    const int first = block * kBlock;
    const int n = std::min(kBlock, count_of(pairs) - first);
    Eigen::MatrixXd chances(n_draws, n);
    for (int draw = 0; draw < n_draws; ++draw) {
      const auto& [users, items] = draws[draw];
      for (int i = 0; i < n; ++i) {
        const auto [user, item] = pairs[first + i];
        chances(draw, i) = link_chance(users.col(user).dot(items.col(item)));
      }
    }
    for (int i = 0; i < n; ++i) {
      const double mean = chances.col(i).mean();
      result[first + i] = {mean, central_interval(&chances(0, i), n_draws, level)};
    }
  });
  return result;
}

}  // namespace dppl::ccrm
