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

// The way from the blend to a simple ranking. The last step only compares the simple rankings: a
// little of the blend is kept, since it orders what they leave tied.
constexpr int kSteps = 5;
constexpr std::array<int, 2> kSimpleFeatures{kPopularity, feature_of(kRidge, kWhole)};

// The choices' NDCG at each step.
using Path = std::array<std::vector<double>, kSteps + 1>;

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
                                    const int feature, const int step, const int n) {
  TopN top(n);
  for (int k = 0; k < choice.n_options; ++k) {
    const double score = (kSteps - step) * double{scores[k]} + step * double{choice[feature][k]};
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

int furthest_safe_step(const Path& path) {
  const auto& best = *std::max_element(path.begin(), path.end() - 1,
                                       [](auto& a, auto& b) { return total(a) < total(b); });
  int step = kSteps - 1;
  while (step > 0 && is_clearly_below(path[step], best)) --step;
  return step;
}

}  // namespace

void lean_on_simple_ranking(LogitFit& fit, const std::vector<Choice>& choices, const Lists& futures,
                            const int n, const Work& work) {
  if (choices.empty()) return;
  std::array<Path, kSimpleFeatures.size()> paths;
  for (Path& path : paths) path.fill(std::vector<double>(choices.size()));
  work.for_each(count_of(choices), [&](const int user) {
    const Choice& choice = choices[user];
    if (choice.total_picks() == 0) return;
    const std::vector<float> scores = scores_of(choice, fit.without(user));
    for (int way = 0; way < count_of(paths); ++way) {
      for (int step = 0; step <= kSteps; ++step) {
        const auto best = best_on_the_way(choice, scores, kSimpleFeatures[way], step, n);
        paths[way][step][user] = ndcg_of(best, choice, std::min(futures.size(user), n));
      }
    }
  });
  const int way = total(paths[1][kSteps]) > total(paths[0][kSteps]) ? 1 : 0;
  const double share = furthest_safe_step(paths[way]) / double{kSteps};
  const auto lean = [&](Weights& weights) {
    for (double& weight : weights) weight *= 1 - share;
    weights[kSimpleFeatures[way]] += share;
  };
  lean(fit.weights);
  std::for_each(fit.by_fold.begin(), fit.by_fold.end(), lean);
}

}  // namespace dppl::hybrid
