#include "hybrid/ranking/next_items.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

namespace dppl::hybrid {
namespace {

std::vector<double> logit_probabilities(const Choice& choice, const Coefficients& coefficients) {
  std::vector<double> values = log_probabilities(choice, scores_of(choice, coefficients));
  for (double& value : values) value = std::exp(value);
  return values;
}

// Calls offer(item, probability), given that the next item is a new one.
template <typename Offer>
void offer_new_items(Shortlist& shortlist, const Blend& blend, const History& history,
                     const Request& request, const Offer& offer) {
  // Turns the retrieval score of an item off the shortlist into its probability.
  double scale = 1 / shortlist.retriever().total_score();
  // The blend was not trained on empty histories. Their retrieval score is popularity.
  if (history.entries.empty()) {
    for (const Scored& item : shortlist.items()) offer(item.item, item.score * scale);
  } else {
    const Choice choice = shortlist.ranking_choice(history);
    double in_shortlist = 1;
    if (Choice either = shortlist.in_shortlist_choice(); either.n_alternatives > 0) {
      either.covariates = scaled_covariates(choice.covariates, blend.ranker.covariate_range);
      const std::vector<double> probabilities = logit_probabilities(either, blend.in_shortlist);
      in_shortlist = probabilities[0];
      scale = probabilities[1] / shortlist.off_list_score();
    }
    const std::vector<double> within = blend.ranker.next_log_probabilities(choice);
    for (int k = 0; k < count_of(within); ++k) {
      offer(shortlist.items()[k].item, in_shortlist * std::exp(within[k]));
    }
  }
  for (const Scored& item : request.candidates ? shortlist.off_list_among(*request.candidates)
                                               : shortlist.runners_up()) {
    offer(item.item, item.score * scale);
  }
}

// Each of the habits' items' probability, given that the next item is one of them. Those that the
// ranker does not see fall from its least likely one, as their rough scores do.
std::vector<double> reorder_probabilities(Shortlist& shortlist, const ReorderBlend& blend,
                                          const History& history, const Habits& habits) {
  std::vector<double> values =
      blend.ranker.next_log_probabilities(shortlist.reorder_choice(history, habits));
  for (double& value : values) value = std::exp(value);
  const std::vector<Scored>& items = habits.items();
  const double scale =
      *std::min_element(values.begin(), values.end()) / items[values.size() - 1].score;
  double total = 1;
  while (values.size() < items.size())
    total += values.emplace_back(scale * items[values.size()].score);
  for (double& value : values) value /= total;
  return values;
}

}  // namespace

std::vector<Scored> next_items(Shortlist& shortlist, const Signals& signals, const Blend& blend,
                               const Events& events, const Query& query, const Request& request) {
  const History history(events, query);
  shortlist.set_history(history, request.candidates ? 0 : request.n);
  TopN top(request.n);
  const auto offer = [&](const int item, const double probability) {
    if (!request.candidates ||
        std::binary_search(request.candidates->begin(), request.candidates->end(), item)) {
      top.offer({item, probability});
    }
  };
  std::vector<double> by_kind{0, 1};  // The probabilities of a re-order and of a new item.
  if (request.repeats) {
    const ReorderBlend& reorders = blend.reorders.value();
    const Habits habits(events, query, signals, blend.is_open);
    if (!habits.items().empty()) {
      by_kind = logit_probabilities(is_reorder_choice(habits), reorders.is_reorder);
      if (shortlist.items().empty()) by_kind[0] = 1;
      const std::vector<double> within =
          reorder_probabilities(shortlist, reorders, history, habits);
      for (int k = 0; k < count_of(within); ++k)
        offer(habits.items()[k].item, by_kind[0] * within[k]);
    }
  }
  offer_new_items(shortlist, blend, history, request,
                  [&](const int item, const double within) { offer(item, by_kind[1] * within); });
  return std::move(top).sorted();
}

RankedLists next_items(const Signals& signals, const Blend& blend, const Events& events,
                       const std::vector<Query>& queries, const Request& request,
                       const ExecutionContext& context) {
  RankedLists best(queries.size());
  context.for_each(
      count_of(queries), [&] { return std::make_unique<Shortlist>(signals, blend); },
      [&](const int k, const std::unique_ptr<Shortlist>& shortlist) {
        best[k] = next_items(*shortlist, signals, blend, events, queries[k], request);
      });
  return best;
}

}  // namespace dppl::hybrid
