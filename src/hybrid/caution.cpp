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
// With a larger relative error, NDCG could miss a gain that matters.
constexpr double kVague = 0.02;
constexpr int kLastStep = kShares.size() - 1;
constexpr int kRidgeAlone = feature_of(kRidge, kWhole);
constexpr std::array<int, 2> kSimpleFeatures{kPopularity, kRidgeAlone};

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

// Of the gap between two totals, paired by user.
double standard_error(const std::vector<double>& a, const std::vector<double>& b) {
  const double mean_gap = (total(a) - total(b)) / count_of(a);
  double squares = 0;
  for (int k = 0; k < count_of(a); ++k) squares += std::pow(a[k] - b[k] - mean_gap, 2);
  return std::sqrt(squares);
}

bool is_clearly_below(const std::vector<double>& low, const std::vector<double>& high) {
  return total(high) - total(low) > standard_error(low, high);
}

// The first step from `step` on that is not clearly below the path's best, or else the path's end.
int first_safe_step(const Path& path, int step, const int direction) {
  const auto& best = *std::max_element(path.begin(), path.end(),
                                       [](auto& a, auto& b) { return total(a) < total(b); });
  const int end = direction > 0 ? kLastStep : 0;
  while (step != end && is_clearly_below(path[step], best)) step += direction;
  return step;
}

struct Lean {
  int feature;
  int step;
};

Lean choose_lean(const Path& popular, const Path& ridge, const Grounds grounds) {
  const bool doubts_popularity =
      grounds.is_personal &&
      standard_error(popular.back(), ridge.back()) > kVague * total(popular.back());
  const bool prefers_ridge = doubts_popularity ? total(ridge.back()) > total(popular.back())
                                               : is_clearly_below(popular.back(), ridge.back());
  // The ridge is noisy itself, so a little of a blend that is as good improves it.
  if (grounds.has_ridge && prefers_ridge)
    return {kRidgeAlone, first_safe_step(ridge, kLastStep - 1, -1)};
  if (doubts_popularity) return {kPopularity, first_safe_step(popular, 0, 1)};
  return {kPopularity, first_safe_step(popular, kLastStep, -1)};
}

}  // namespace

void lean_on_simple_ranking(LogitFit& fit, const std::vector<Choice>& choices, const Lists& futures,
                            const int n, const Grounds grounds, const ExecutionContext& work) {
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
  const Lean lean = choose_lean(paths[0], paths[1], grounds);
  const auto apply = [&](Weights& weights) {
    for (double& weight : weights) weight *= 1 - kShares[lean.step];
    weights[lean.feature] += kShares[lean.step];
  };
  apply(fit.weights);
  std::for_each(fit.by_fold.begin(), fit.by_fold.end(), apply);
}

}  // namespace dppl::hybrid
