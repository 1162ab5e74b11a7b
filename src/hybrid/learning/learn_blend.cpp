#include "hybrid/learning/learn_blend.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "hybrid/learning/baseline_shrinkage.h"
#include "hybrid/learning/conditional_logit.h"
#include "hybrid/learning/retrieval_weights.h"
#include "hybrid/options.h"
#include "hybrid/ranking/shortlist.h"

namespace dppl::hybrid {
namespace {

// Spreads `weight` evenly over the items that can be retrieved, and returns each alternative's
// part. Without such items it returns nothing. The items are in rising order.
std::vector<float> counts_of(const std::vector<int>& items, const Shortlist& shortlist,
                             const double weight) {
  const auto n_known = std::count_if(items.begin(), items.end(), [&](const int item) {
    return shortlist.retriever().score(item) > 0;
  });
  if (n_known == 0) return {};
  std::vector<float> counts;
  for (const Scored& alternative : shortlist.items()) {
    const bool is_chosen = std::binary_search(items.begin(), items.end(), alternative.item);
    counts.push_back(is_chosen ? static_cast<float>(weight / static_cast<double>(n_known)) : 0);
  }
  return counts;
}

// The examples' choices, for each of the blend's logits.
struct TrainingSet {
  explicit TrainingSet(const int n) : ranking(n), ndcg_terms(n), next(n), in_shortlist(n) {}

  std::vector<Choice> ranking;  // All targets count as chosen.
  std::vector<NdcgTerms> ndcg_terms;
  std::vector<Choice> next;  // Only their first basket does, here and below.
  std::vector<Choice> in_shortlist;
};

TrainingSet build_training_set(const std::vector<Round>& rounds, const Blend& blend,
                               const int n_validated, const ExecutionContext& context) {
  TrainingSet training(count_examples(rounds, &Round::new_items));
  for_each_example(
      rounds, &Round::new_items, context,
      [&](const Round& round) { return std::make_unique<Shortlist>(round.signals, blend); },
      [&](const int k, const Round& round, const Example& example, const auto& shortlist) {
        const History history(round.events, example.query);
        const Answer answer(round.events, example.query, true);
        const int n_targets = count_of(answer.items);
        shortlist->set_history(history, 0);
        Choice& ranking = training.ranking[k] = shortlist->ranking_choice(history);
        ranking.fold = example.fold();
        ranking.counts = counts_of(answer.items, *shortlist, likelihood_weight(example, n_targets));
        training.ndcg_terms[k] = {std::min(n_targets, n_validated), example.weight};
        // Only the choices with a hit are used further, so the others need no memory.
        if (ranking.total_count() == 0) {
          Choice empty(0, ranking.n_features);
          empty.covariates = ranking.covariates;
          ranking = std::move(empty);
        }

        std::vector<float> counts = counts_of(answer.first_basket, *shortlist, example.weight);
        if (counts.empty()) return;
        Choice& next = training.next[k] = Choice(ranking.n_alternatives, 1);
        Choice& in_shortlist = training.in_shortlist[k] = shortlist->in_shortlist_choice();
        next.fold = in_shortlist.fold = example.fold();
        if (next.n_alternatives > 0) next.counts = std::move(counts);
        if (in_shortlist.n_alternatives == 0) return;
        const double on_list = next.total_count();
        in_shortlist.counts = {static_cast<float>(on_list),
                               static_cast<float>(std::max(example.weight - on_list, 0.0))};
      });
  return training;
}

// Calibrates the ranking's probabilities to the very next item. The scores are out of fold.
void calibrate(Blend& blend, TrainingSet& training, const std::vector<std::vector<float>>& scores,
               const ExecutionContext& context) {
  for (int k = 0; k < count_of(scores); ++k) {
    std::copy_n(scores[k].begin(), training.next[k].n_alternatives, training.next[k][0]);
    training.in_shortlist[k].covariates =
        scaled_covariates(training.ranking[k].covariates, blend.ranker.covariate_range);
  }
  const LogitFit scaling = fit_logit(training.next, {1}, {options::kTemperaturePrecision}, context);
  blend.ranker.inverse_temperature =
      std::max(scaling.coefficients[0], options::kMinInverseTemperature);
  const LogitFit in_shortlist = fit_logit(training.in_shortlist, blend.in_shortlist,
                                          {options::kCalibrationPrecision}, context);
  blend.in_shortlist = in_shortlist.coefficients;
}

// -1 if it is not among them.
int position_of(const int feature, const std::vector<int>& features) {
  const auto found = std::find(features.begin(), features.end(), feature);
  return found == features.end() ? -1 : static_cast<int>(found - features.begin());
}

}  // namespace

LearnedBlend learn_blend(const std::vector<Round>& rounds, const BlendSettings& settings,
                         const ExecutionContext& context) {
  const Signals& signals = rounds[0].signals;
  const RetrievalWeights retrieval = learn_retrieval_weights(rounds, context);
  LearnedBlend learned;
  Blend& blend = learned.blend;
  blend.is_open = settings.is_open;
  blend.retrieval_weights = retrieval.weights;
  blend.shortlist_size = settings.shortlist_size;
  blend.features = useful_features(signals, settings.has_order, false);

  TrainingSet training = build_training_set(rounds, blend, settings.n_validated, context);
  RankerFit fit = learn_ranker(training.ranking, count_of(blend.features), settings.seed, context);
  const BaselineFacts facts{
      position_of(signals.has_calendar ? kSales + kBestsellerScale : kPopularity, blend.features),
      position_of(feature_of(kRidge, kWhole), blend.features), retrieval.is_personal};
  shrink_to_baseline(fit, training.ranking, training.ndcg_terms, settings.n_validated, facts,
                     context);
  blend.ranker = fit.ranker;

  const std::vector<std::vector<float>> scores = fit.held_out_scores(training.ranking, context);
  calibrate(blend, training, scores, context);
  for (Ranker& ranker : fit.by_fold) {
    ranker.inverse_temperature = blend.ranker.inverse_temperature;
    learned.by_fold.emplace_back(blend).ranker = ranker;
  }
  for (int k = 0; k < count_of(scores); ++k) {
    learned.ndcg.push_back(choice_ndcg(training.ranking[k], scores[k], settings.n_validated,
                                       training.ndcg_terms[k].n_possible));
  }
  return learned;
}

}  // namespace dppl::hybrid
