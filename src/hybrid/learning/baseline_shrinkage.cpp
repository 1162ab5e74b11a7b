#include "hybrid/learning/baseline_shrinkage.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "common/lists.h"
#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

using options::kBaselineShares;
constexpr int kLastStep = kBaselineShares.size() - 1;

// Each user's NDCG, at each step from the fit to a baseline.
using Path = std::array<std::vector<double>, kBaselineShares.size()>;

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

bool is_clearly_below(const std::vector<double>& low, const std::vector<double>& high,
                      const double n_errors = 1) {
  return total(high) - total(low) > n_errors * standard_error(low, high);
}

// The first of the steps from `first` to `last` that is within a standard error of their best.
int first_step_near_best(const Path& path, const int first, const int last) {
  const auto& best = *std::max_element(path.begin() + std::min(first, last),
                                       path.begin() + std::max(first, last) + 1,
                                       [](auto& a, auto& b) { return total(a) < total(b); });
  int step = first;
  while (is_clearly_below(path[step], best)) step += last > first ? 1 : -1;
  return step;
}

// Whether the fit is far ahead of both baselines.
bool is_far_ahead(const Path& popular, const Path& ridge) {
  const std::vector<double>& fit = popular[0];
  const auto is_far_behind = [&](const std::vector<double>& ndcg) {
    return is_clearly_below(ndcg, fit, options::kDecisiveZ) &&
           total(fit) > options::kDecisiveRatio * total(ndcg);
  };
  return is_far_behind(popular.back()) && is_far_behind(ridge.back());
}

struct Shrinkage {
  int feature;
  int step;
};

Shrinkage choose_shrinkage(const Path& popular, const Path& ridge, const BaselineFacts facts) {
  if (count_of(popular[0]) < options::kMinShrinkageUsers) {
    return {facts.bestsellers, facts.is_personal ? 0 : kLastStep};
  }
  const auto beats_bestsellers = [&](const std::vector<double>& ndcg) {
    return is_clearly_below(popular.back(), ndcg, options::kDecisiveZ);
  };
  if (!facts.is_personal && std::none_of(popular.begin(), popular.end(), beats_bestsellers) &&
      !beats_bestsellers(ridge.back())) {
    return {facts.bestsellers, kLastStep};
  }
  // Far ahead of both, the fit has the benefit of the doubt.
  if (is_far_ahead(popular, ridge)) {
    return {facts.bestsellers, first_step_near_best(popular, 0, kLastStep)};
  }
  const bool doubts_popularity =
      facts.is_personal && standard_error(popular.back(), ridge.back()) >
                               options::kMaxNdcgRelativeError * total(popular.back());
  const bool prefers_ridge = doubts_popularity ? total(ridge.back()) > total(popular.back())
                                               : is_clearly_below(popular.back(), ridge.back());
  // The ridge is noisy itself, so a little of a blend that is as good improves it.
  if (facts.ridge >= 0 && prefers_ridge) {
    return {facts.ridge, first_step_near_best(ridge, kLastStep - 1, 0)};
  }
  if (doubts_popularity) return {facts.bestsellers, first_step_near_best(popular, 0, kLastStep)};
  return {facts.bestsellers, first_step_near_best(popular, kLastStep, 0)};
}

// To the bestsellers, and to the ridge.
std::array<Path, 2> paths_to_baselines(const RankerFit& fit, const std::vector<Choice>& choices,
                                       const std::vector<NdcgTerms>& terms, const int n,
                                       const BaselineFacts facts, const ExecutionContext& context) {
  const std::array<int, 2> features{facts.bestsellers, facts.ridge};
  std::array<Path, features.size()> paths;
  for (Path& path : paths) path.fill(std::vector<double>(choices.size()));
  context.for_each(count_of(choices), [&](const int k) {
    const Choice& choice = choices[k];
    if (choice.total_count() == 0) return;
    const std::vector<float> scores = fit.by_fold[choice.fold].scores(choice);
    for (int baseline = 0; baseline < count_of(paths) && features[baseline] >= 0; ++baseline) {
      for (int step = 0; step <= kLastStep; ++step) {
        const auto share = static_cast<float>(kBaselineShares[step]);
        std::vector<float> mixed = scores;
        multiply(mixed.data(), 1 - share, choice.width());
        add_scaled(mixed.data(), choice[features[baseline]], share, choice.width());
        paths[baseline][step][k] =
            terms[k].weight * choice_ndcg(choice, mixed, n, terms[k].n_possible);
      }
    }
  });
  return paths;
}

}  // namespace

void shrink_to_baseline(RankerFit& fit, const std::vector<Choice>& choices,
                        const std::vector<NdcgTerms>& terms, const int n, const BaselineFacts facts,
                        const ExecutionContext& context) {
  std::array<Path, 2> paths = paths_to_baselines(fit, choices, terms, n, facts, context);
  if (fit.ranker.network.n_units > 0 && !is_far_ahead(paths[0], paths[1])) {
    fit.ranker.network = {};
    for (Ranker& ranker : fit.by_fold) ranker.network = {};
    paths = paths_to_baselines(fit, choices, terms, n, facts, context);
  }
  const Shrinkage shrinkage = choose_shrinkage(paths[0], paths[1], facts);
  const double share = kBaselineShares[shrinkage.step];
  const auto apply = [&](Ranker& ranker) {
    for (double& coefficient : ranker.logit) coefficient *= 1 - share;
    ranker.logit[shrinkage.feature] += share;
    Network& network = ranker.network;
    if (network.n_units == 0) return;
    multiply(network[network.n_rows() - 1], static_cast<float>(1 - share), network.n_units);
  };
  apply(fit.ranker);
  std::for_each(fit.by_fold.begin(), fit.by_fold.end(), apply);
}

}  // namespace dppl::hybrid
