#include "hybrid/ranking/learn_blend.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hybrid/options.h"
#include "hybrid/ranking/baseline_shrinkage.h"
#include "hybrid/ranking/shortlist.h"
#include "hybrid/retrieval/retrieval_weights.h"

namespace dppl::hybrid {
namespace {

std::array<double, 4> covariate_range_of(const Lists& histories) {
  if (histories.count() == 0) return {};
  std::array<double, 4> range{kInfinity, 0, kInfinity, 0};
  for (int list = 0; list < histories.count(); ++list) {
    const int size = histories.size(list);
    const double length = std::log(size);
    const double basket = std::log(size - start_of_last_tie(histories.ties(list), size));
    range = {std::min(range[0], length), std::max(range[1], length), std::min(range[2], basket),
             std::max(range[3], basket)};
  }
  return range;
}

// Spreads `weight` evenly over the known items, and returns each alternative's part.
std::vector<float> counts_of(const List items, const int n_items,
                             const std::vector<Scored>& alternatives, const float weight) {
  std::vector<int> known(items.begin(), items.end());
  std::sort(known.begin(), known.end());
  known.erase(std::lower_bound(known.begin(), known.end(), n_items), known.end());
  std::vector<float> counts(alternatives.size());
  for (int k = 0; k < count_of(alternatives); ++k) {
    if (std::binary_search(known.begin(), known.end(), alternatives[k].item)) {
      counts[k] = weight / static_cast<float>(known.size());
    }
  }
  return counts;
}

// The validation users' choices, for each of the blend's logits.
struct TrainingSet {
  explicit TrainingSet(const int n) : shortlists(n), ranking(n), next(n), in_shortlist(n) {}

  RankedLists shortlists;
  std::vector<Choice> ranking;  // All targets count as chosen.
  std::vector<Choice> next;     // Only their first basket does, here and below.
  std::vector<Choice> in_shortlist;
};

TrainingSet build_training_set(const Signals& signals, const Blend& blend, const Lists& histories,
                               const Lists& targets, const ExecutionContext& context) {
  TrainingSet training(histories.count());
  context.for_each(
      histories.count(), [&] { return Shortlist(signals, blend); },
      [&](const int user, Shortlist& shortlist) {
        shortlist.set_history(History(histories, user), 0);
        const std::vector<Scored>& alternatives = training.shortlists[user] = shortlist.items();
        const List user_targets = targets[user];
        const auto weight = static_cast<float>(user_weight(user_targets));
        training.ranking[user] = shortlist.ranking_choice();
        training.ranking[user].counts =
            counts_of(user_targets, signals.n_items, alternatives, weight);

        const List basket{user_targets.item, end_of_tie(targets.ties(user), user_targets.size, 0)};
        if (*std::min_element(basket.begin(), basket.end()) >= signals.n_items) return;
        Choice& next = training.next[user] = Choice(count_of(alternatives), 1);
        next.counts = counts_of(basket, signals.n_items, alternatives, 1);
        Choice& in_shortlist = training.in_shortlist[user] = shortlist.in_shortlist_choice();
        const auto share = static_cast<float>(next.total_count());
        if (in_shortlist.n_alternatives > 0)
          in_shortlist.counts = {share, std::max(1 - share, 0.0F)};
      });
  return training;
}

// Calibrates the ranking's probabilities to the very next item. `held_out` holds their logarithms,
// out of fold.
void calibrate(Blend& blend, TrainingSet& training,
               const std::vector<std::vector<double>>& held_out, const ExecutionContext& context) {
  for (int user = 0; user < count_of(held_out); ++user) {
    Choice& next = training.next[user];
    std::copy_n(held_out[user].begin(), next.n_alternatives, next[0]);
  }
  const LogitFit scaling = fit_logit(training.next, {blend.inverse_temperature},
                                     {options::kTemperaturePrecision}, context);
  blend.inverse_temperature = std::max(scaling.coefficients[0], options::kMinInverseTemperature);
  const LogitFit in_shortlist = fit_logit(training.in_shortlist, blend.in_shortlist,
                                          {options::kInShortlistPrecision}, context);
  blend.in_shortlist = in_shortlist.coefficients;
}

}  // namespace

LearnedBlend learn_blend(const Signals& signals, const Lists& histories, const Lists& targets,
                         const int shortlist_size, const int n_best,
                         const ExecutionContext& context) {
  Blend blend;
  const RetrievalWeights retrieval = learn_retrieval_weights(signals, histories, targets, context);
  blend.retrieval_weights = retrieval.weights;
  blend.shortlist_size = shortlist_size;
  blend.covariate_range = covariate_range_of(histories);
  TrainingSet training = build_training_set(signals, blend, histories, targets, context);
  LogitFit fit =
      fit_logit(training.ranking, blend.ranking,
                {options::kPriorPrecisions.begin(), options::kPriorPrecisions.end()}, context);
  shrink_to_baseline(fit, training.ranking, targets, n_best,
                     {signals.ridge.n_columns > 0, retrieval.is_personal}, context);
  blend.ranking = fit.coefficients;

  RankedLists best(histories.count());
  std::vector<std::vector<double>> held_out(histories.count());
  context.for_each(histories.count(), [&](const int user) {
    held_out[user] = log_probabilities(training.ranking[user], fit.without(user));
    TopN top(n_best);
    for (int k = 0; k < count_of(held_out[user]); ++k) {
      top.offer({training.shortlists[user][k].item, held_out[user][k]});
    }
    best[user] = std::move(top).sorted();
  });
  calibrate(blend, training, held_out, context);
  return {blend, best};
}

}  // namespace dppl::hybrid
