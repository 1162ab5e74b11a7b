#include "hybrid/learning/learn_reorders.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "hybrid/learning/conditional_logit.h"
#include "hybrid/learning/learn_ranker.h"
#include "hybrid/options.h"
#include "hybrid/ranking/next_items.h"

namespace dppl::hybrid {

void learn_reorders(LearnedBlend& learned, const std::vector<Round>& rounds,
                    const BlendSettings& settings, const ExecutionContext& context) {
  const Signals& signals = rounds[0].signals;
  ReorderBlend& reorders = learned.blend.reorders.emplace();
  reorders.features = useful_features(signals, true, true);
  const int n_examples = count_examples(rounds, &Round::baskets);
  std::vector<Choice> ranking(n_examples);
  std::vector<Choice> is_reorder(n_examples);
  for_each_example(
      rounds, &Round::baskets, context,
      [&](const Round& round) { return std::make_unique<Shortlist>(round.signals, learned.blend); },
      [&](const int k, const Round& round, const Example& example, const auto& shortlist) {
        const Habits habits(round.events, example.query, round.signals, settings.is_open);
        const Answer answer(round.events, example.query, false);
        const std::vector<Scored>& own = habits.items();
        if (own.empty()) return;
        const auto is_chosen = [&](const Scored& one) { return answer.has(one.item); };
        const auto n_again = static_cast<double>(std::count_if(own.begin(), own.end(), is_chosen));
        const double each = example.weight / count_of(answer.items);
        is_reorder[k] = is_reorder_choice(habits);
        is_reorder[k].counts = {static_cast<float>(each * n_again),
                                static_cast<float>(each * (count_of(answer.items) - n_again))};
        is_reorder[k].fold = example.fold();
        if (n_again == 0) return;
        Choice& choice = ranking[k] =
            shortlist->reorder_choice(History(round.events, example.query), habits);
        choice.fold = example.fold();
        for (int j = 0; j < choice.n_alternatives; ++j) {
          if (is_chosen(own[j]))
            choice.counts[j] = static_cast<float>(example.weight / std::sqrt(n_again));
        }
      });
  const auto is_empty = [](const Choice& choice) { return choice.n_alternatives == 0; };
  ranking.erase(std::remove_if(ranking.begin(), ranking.end(), is_empty), ranking.end());

  const int n_features =
      count_of(habit_feature_names(signals.has_calendar)) + count_of(reorders.features);
  const RankerFit fit = learn_ranker(ranking, n_features, settings.seed, context);
  const LogitFit kind =
      fit_logit(is_reorder, reorders.is_reorder, {options::kCalibrationPrecision}, context);
  reorders.ranker = fit.ranker;
  reorders.is_reorder = kind.coefficients;
  for (int fold = 0; fold < options::kFolds; ++fold) {
    learned.by_fold[fold].reorders = {reorders.features, fit.by_fold[fold], kind.by_fold[fold]};
  }
}

std::vector<double> basket_ndcg(const LearnedBlend& learned, const std::vector<Round>& rounds,
                                const int n, const ExecutionContext& context) {
  std::vector<double> ndcg(count_examples(rounds, &Round::baskets),
                           std::numeric_limits<double>::quiet_NaN());
  const int stride = 1 + count_of(ndcg) / options::kMaxScoredBaskets;
  for_each_example(
      rounds, &Round::baskets, context,
      [&](const Round& round) { return std::make_unique<Shortlist>(round.signals, learned.blend); },
      [&](const int k, const Round& round, const Example& example, const auto& shortlist) {
        if (k % stride != 0) return;
        const std::vector<Scored> best =
            next_items(*shortlist, round.signals, learned.by_fold[example.fold()], round.events,
                       example.query, {n, true, {}});
        ndcg[k] = Answer(round.events, example.query, false).ndcg(best, n);
      });
  return ndcg;
}

}  // namespace dppl::hybrid
