#include "hybrid/learning/learn_ranker.h"

#include <algorithm>

#include "common/lists.h"
#include "common/numerics.h"
#include "hybrid/learning/conditional_logit.h"
#include "hybrid/learning/learn_network.h"
#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

CovariateRange covariate_range_of(const std::vector<Choice>& choices) {
  if (choices.empty()) return {};
  CovariateRange range{kInfinity, 0, kInfinity, 0};
  for (const Choice& choice : choices) {
    const std::vector<double>& sizes = choice.covariates;
    range = {std::min(range[0], sizes[0]), std::max(range[1], sizes[0]),
             std::min(range[2], sizes[1]), std::max(range[3], sizes[1])};
  }
  return range;
}

// Evenly spaced among those in which something was chosen.
std::vector<Choice> sample_logit_terms(const std::vector<Choice>& choices, const Ranker& ranker,
                                       const ExecutionContext& context) {
  std::vector<const Choice*> useful;
  for (const Choice& choice : choices) {
    if (choice.total_count() > 0) useful.push_back(&choice);
  }
  std::vector<Choice> terms(std::min(count_of(useful), options::kMaxLogitChoices));
  context.for_each(count_of(terms), [&](const int k) {
    terms[k] = ranker.logit_terms(*useful[k * useful.size() / terms.size()]);
  });
  return terms;
}

}  // namespace

std::vector<std::vector<float>> RankerFit::held_out_scores(const std::vector<Choice>& choices,
                                                           const ExecutionContext& context) const {
  std::vector<std::vector<float>> scores(choices.size());
  context.for_each(count_of(choices),
                   [&](const int k) { scores[k] = by_fold[choices[k].fold].scores(choices[k]); });
  return scores;
}

RankerFit learn_ranker(const std::vector<Choice>& choices, const int n_features,
                       const std::uint64_t seed, const ExecutionContext& context) {
  RankerFit fit;
  fit.ranker.covariate_range = covariate_range_of(choices);
  const LogitFit logit =
      fit_logit(sample_logit_terms(choices, fit.ranker, context),
                first_feature_alone(2 * n_features * kCovariates),
                {options::kPriorPrecisions.begin(), options::kPriorPrecisions.end()}, context);
  fit.ranker.logit = logit.coefficients;
  for (const Coefficients& coefficients : logit.by_fold) {
    fit.by_fold.emplace_back(fit.ranker).logit = coefficients;
  }
  const NetworkFit network =
      learn_network(choices, fit.held_out_scores(choices, context), seed, context);
  fit.ranker.network = network.mean;
  for (int fold = 0; fold < options::kFolds; ++fold)
    fit.by_fold[fold].network = network.by_fold[fold];
  return fit;
}

}  // namespace dppl::hybrid
