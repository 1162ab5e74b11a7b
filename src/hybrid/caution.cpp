#include "hybrid/caution.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "common/top_n.h"
#include "hybrid/evidence.h"

namespace dppl::hybrid {
namespace {

// The simple ranking's share, on the way to it.
constexpr std::array<double, 6> kShares{0, 0.2, 0.4, 0.6, 0.8, 1};
// With fewer, nothing is clear, and the prior holds the blend near the first pass.
constexpr int kFewestUsers = 30;
constexpr int kLastStep = kShares.size() - 1;
constexpr std::array<int, 2> kSimpleFeatures{kPopularity, feature_of(kRidge, kWhole)};

// The choices' NDCG at each step.
using Path = std::array<std::vector<double>, kShares.size()>;

double ndcg_of(const std::vector<Scored>& best, const Choice& choice, const int n_possible) {
  double credit = 0;
  double possible = 0;
  for (int rank = 0; rank < count_of(best); ++rank) {
    if (choice.picks[best[rank].item] > 0) credit += 1 / std::log2(rank + 2);
  }
  for (int rank = 0; rank < n_possible; ++rank) possible += 1 / std::log2(rank + 2);
  return credit / possible;
}

std::vector<Scored> best_on_the_way(const Choice& choice, const std::vector<float>& scores,
                                    const int feature, const double share, const int n) {
  TopN top(n);
  for (int k = 0; k < choice.n_options; ++k) {
    const double score = (1 - share) * scores[k] + share * choice[feature][k];
    if (!top.is_full() || score > top.lowest()) top.offer({k, score});
  }
  return std::move(top).sorted();
}

double total(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

bool is_clearly_below(const std::vector<double>& low, const std::vector<double>& high) {
  const double gap = total(high) - total(low);
  double squares = 0;
  for (int k = 0; k < count_of(low); ++k) {
    squares += std::pow(high[k] - low[k] - gap / count_of(low), 2);
  }
  return gap > std::sqrt(squares);
}

int furthest_safe_step(const Path& path, int step) {
  const auto& best = *std::max_element(path.begin(), path.end(),
                                       [](auto& a, auto& b) { return total(a) < total(b); });
  while (step > 0 && is_clearly_below(path[step], best)) --step;
  return step;
}

}  // namespace

void lean_on_simple_ranking(LogitFit& fit, const std::vector<Choice>& choices, const Lists& futures,
                            const int n, const bool has_ridge, const Work& work) {
  if (count_of(choices) < kFewestUsers) return;
  std::array<Path, kSimpleFeatures.size()> paths;
  for (Path& path : paths) path.fill(std::vector<double>(choices.size()));
  work.for_each(count_of(choices), [&](const int user) {
    const Choice& choice = choices[user];
    if (choice.total_picks() == 0) return;
    const std::vector<float> scores = scores_of(choice, fit.without(user));
    for (int way = 0; way < count_of(paths); ++way) {
      for (int step = 0; step <= kLastStep; ++step) {
        const auto best = best_on_the_way(choice, scores, kSimpleFeatures[way], kShares[step], n);
        paths[way][step][user] = ndcg_of(best, choice, std::min(futures.size(user), n));
      }
    }
  });
  const int way = has_ridge && is_clearly_below(paths[0][kLastStep], paths[1][kLastStep]) ? 1 : 0;
  // The ridge is noisy itself, so some of a blend that is as good improves it.
  const double share = kShares[furthest_safe_step(paths[way], kLastStep - way)];
  const auto lean = [&](Weights& weights) {
    for (double& weight : weights) weight *= 1 - share;
    weights[kSimpleFeatures[way]] += share;
  };
  lean(fit.weights);
  std::for_each(fit.by_fold.begin(), fit.by_fold.end(), lean);
}

}  // namespace dppl::hybrid
