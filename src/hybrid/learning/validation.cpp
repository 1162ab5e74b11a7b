#include "hybrid/learning/validation.h"

#include <algorithm>
#include <numeric>

#include "common/ndcg.h"
#include "hybrid/ranking/baselines.h"
#include "hybrid/retrieval/retriever.h"

namespace dppl::hybrid {
namespace {

void sort_distinct(std::vector<int>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// On each of the calendar's dates, or else of all time.
std::vector<std::vector<int>> bestsellers_of(const Signals& signals) {
  std::vector<std::vector<int>> orders(signals.has_calendar ? signals.n_dates : 1);
  if (!signals.has_calendar) {
    for (int rank = 0; rank < signals.by_share.size; ++rank)
      orders[0].push_back(signals.popular(rank));
    return orders;
  }
  for (int date = 0; date < signals.n_dates; ++date) {
    for (const Neighbour best : signals.bestsellers[date]) orders[date].push_back(best.item);
  }
  return orders;
}

}  // namespace

Answer::Answer(const Events& events, const Query& query, const bool new_only) {
  const int* const all = events.lists[query.user].item;
  std::vector<int> owned(all, all + (new_only && events.has_repeats ? query.cut : 0));
  sort_distinct(owned);
  events.each_basket(query.user, query.cut, query.end, [&](const int first, const int end) {
    for (int k = first; k < end; ++k) {
      if (!std::binary_search(owned.begin(), owned.end(), all[k])) items.push_back(all[k]);
    }
    if (first_basket.empty()) first_basket = items;
  });
  sort_distinct(items);
  sort_distinct(first_basket);
}

bool Answer::has(const int item) const {
  return std::binary_search(items.begin(), items.end(), item);
}

double Answer::ndcg(const std::vector<Scored>& best, const int n) const {
  Ndcg ndcg(std::min(count_of(items), n));
  for (int position = 0; position < count_of(best); ++position) {
    if (has(best[position].item)) ndcg.add_hit(position);
  }
  return ndcg.value();
}

int count_examples(const std::vector<Round>& rounds, std::vector<Example> Round::*const field) {
  int count = 0;
  for (const Round& round : rounds) count += count_of(round.*field);
  return count;
}

double ridge_ndcg(const Round& round, const int n, const ExecutionContext& context) {
  PerSource ridge_alone{};
  ridge_alone[kWholeRidge] = 1;
  std::vector<double> ndcg(round.new_items.size());
  context.for_each(
      count_of(ndcg), [&] { return Retriever(round.signals, ridge_alone); },
      [&](const int k, Retriever& retriever) {
        const Example& example = round.new_items[k];
        retriever.set_history(History(round.events, example.query));
        ndcg[k] =
            example.weight * Answer(round.events, example.query, true).ndcg(retriever.best(n), n);
      });
  return std::accumulate(ndcg.begin(), ndcg.end(), 0.0);
}

std::vector<double> baseline_ndcg(const std::vector<Round>& rounds, const bool repeats,
                                  const bool is_open, const int n,
                                  const ExecutionContext& context) {
  struct Scratch {
    Baseline baseline;
    std::vector<std::vector<int>> bestsellers;
    std::vector<int> ranks;
  };
  const auto make = [&](const Round& round) {
    const Baseline::Own own = repeats ? Baseline::Own::kMostBought : Baseline::Own::kLeftOut;
    Scratch scratch{Baseline(round.events, own, is_open), bestsellers_of(round.signals), {}};
    scratch.ranks = ranks_in(scratch.bestsellers[0], round.events.n_items);
    return scratch;
  };
  const auto field = repeats ? &Round::baskets : &Round::new_items;
  std::vector<double> ndcg(count_examples(rounds, field));
  for_each_example(rounds, field, context, make,
                   [&](const int k, const Round& round, const Example& example, Scratch& scratch) {
                     const Query& query = example.query;
                     const std::vector<Scored> best = scratch.baseline.best(
                         query, scratch.bestsellers[query.date], scratch.ranks, n);
                     ndcg[k] = Answer(round.events, query, !repeats).ndcg(best, n);
                   });
  return ndcg;
}

}  // namespace dppl::hybrid
