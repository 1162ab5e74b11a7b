#include "hybrid/ranking/baseline_shrinkage.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "common/ndcg.h"
#include "common/top_n.h"
#include "hybrid/options.h"
#include "hybrid/ranking/features.h"

namespace dppl::hybrid {
namespace {

using options::kBaselineShares;
constexpr int kLastStep = kBaselineShares.size() - 1;
constexpr int kRidgeAlone = feature_of(kRidge, kWhole);
constexpr std::array<int, 2> kBaselineFeatures{kPopularity, kRidgeAlone};

// Each user's NDCG, at each step from the fit to a baseline.
using Path = std::array<std::vector<double>, kBaselineShares.size()>;

double ndcg_of(const std::vector<Scored>& best, const Choice& choice, const int n_possible) {
  Ndcg ndcg(n_possible);
  for (int position = 0; position < count_of(best); ++position) {
    if (choice.counts[best[position].item] > 0) ndcg.add_hit(position);
  }
  return ndcg.value();
}

std::vector<Scored> top_at_share(const Choice& choice, const std::vector<float>& scores,
                                 const int feature, const double share, const int n) {
  TopN top(n);
  for (int k = 0; k < choice.n_alternatives; ++k) {
    const double score = (1 - share) * scores[k] + share * choice[feature][k];
    if (!top.is_full() || score > top.lowest()) top.offer({k, score});
  }
  return std::move(top).sorted();
}

double total(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

// Of the difference between two totals, paired by user.
double standard_error(const std::vector<double>& a, const std::vector<double>& b) {
  const double mean_difference = (total(a) - total(b)) / count_of(a);
  double squares = 0;
  for (int k = 0; k < count_of(a); ++k) squares += std::pow(a[k] - b[k] - mean_difference, 2);
  return std::sqrt(squares);
}

bool is_clearly_below(const std::vector<double>& low, const std::vector<double>& high) {
  return total(high) - total(low) > standard_error(low, high);
}

// The first step from `step` on that is within a standard error of the best, or else the last.
int first_step_near_best(const Path& path, int step, const int direction) {
  const auto& best = *std::max_element(path.begin(), path.end(),
                                       [](auto& a, auto& b) { return total(a) < total(b); });
  const int end = direction > 0 ? kLastStep : 0;
  while (step != end && is_clearly_below(path[step], best)) step += direction;
  return step;
}

struct Shrinkage {
  int feature;
  int step;
};

Shrinkage choose_shrinkage(const Path& popular, const Path& ridge, const BaselineFacts facts) {
  const bool doubts_popularity =
      facts.is_personal && standard_error(popular.back(), ridge.back()) >
                               options::kMaxNdcgRelativeError * total(popular.back());
  const bool prefers_ridge = doubts_popularity ? total(ridge.back()) > total(popular.back())
                                               : is_clearly_below(popular.back(), ridge.back());
  // The ridge is noisy itself, so a little of a blend that is as good improves it.
  if (facts.has_ridge && prefers_ridge) {
    return {kRidgeAlone, first_step_near_best(ridge, kLastStep - 1, -1)};
  }
  if (doubts_popularity) return {kPopularity, first_step_near_best(popular, 0, 1)};
  return {kPopularity, first_step_near_best(popular, kLastStep, -1)};
}

}  // namespace

void shrink_to_baseline(LogitFit& fit, const std::vector<Choice>& choices, const Lists& targets,
                        const int n, const BaselineFacts facts, const ExecutionContext& context) {
  if (count_of(choices) < options::kMinShrinkageUsers) return;
  std::array<Path, kBaselineFeatures.size()> paths;
  for (Path& path : paths) path.fill(std::vector<double>(choices.size()));
  context.for_each(count_of(choices), [&](const int user) {
    const Choice& choice = choices[user];
    if (choice.total_count() == 0) return;
    const std::vector<float> scores = scores_of(choice, fit.without(user));
    for (int baseline = 0; baseline < count_of(paths); ++baseline) {
      for (int step = 0; step <= kLastStep; ++step) {
        const auto best =
            top_at_share(choice, scores, kBaselineFeatures[baseline], kBaselineShares[step], n);
        paths[baseline][step][user] = ndcg_of(best, choice, std::min(targets.size(user), n));
      }
    }
  });
  const Shrinkage shrinkage = choose_shrinkage(paths[0], paths[1], facts);
  const auto apply = [&](Coefficients& coefficients) {
    for (double& coefficient : coefficients) coefficient *= 1 - kBaselineShares[shrinkage.step];
    coefficients[shrinkage.feature] += kBaselineShares[shrinkage.step];
  };
  apply(fit.coefficients);
  std::for_each(fit.by_fold.begin(), fit.by_fold.end(), apply);
}

}  // namespace dppl::hybrid
