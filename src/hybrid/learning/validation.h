#pragma once

#include <vector>

#include "common/parallel/execution_context.h"
#include "common/top_n.h"
#include "hybrid/options.h"
#include "hybrid/retrieval/history.h"
#include "hybrid/signals/signals.h"

namespace dppl::hybrid {

// What a user went on to take.
struct Answer {
  // With `new_only`, the history's own items are left out.
  Answer(const Events& events, const Query& query, bool new_only);

  bool has(int item) const;
  double ndcg(const std::vector<Scored>& best, int n) const;

  std::vector<int> items;         // Distinct, in rising order.
  std::vector<int> first_basket;  // Those that came first, in rising order.
};

// A query with its answer, which the signals have not seen.
struct Example {
  // A user's examples share a fold of cross-validation.
  int fold() const { return query.user % options::kFolds; }

  Query query;
  double weight;
};

// One split of the log. A small log is split several times, each time with other users cut.
struct Round {
  Signals signals;
  Events events;
  std::vector<Example> new_items;  // Each has a new item in its answer.
  std::vector<Example> baskets;    // Each is answered by one basket. Empty without repeats.
};

// Calls visit(index, round, example, scratch) for the examples in one field of every round. The
// index runs on from round to round, and a thread gets its scratch from make(round).
template <typename Make, typename Visit>
void for_each_example(const std::vector<Round>& rounds, std::vector<Example> Round::*const field,
                      const ExecutionContext& context, const Make& make, const Visit& visit) {
  int first = 0;
  for (const Round& round : rounds) {
    const std::vector<Example>& examples = round.*field;
    context.for_each(
        count_of(examples), [&] { return make(round); },
        [&](const int k, auto& scratch) { visit(first + k, round, examples[k], scratch); });
    first += count_of(examples);
  }
}

int count_examples(const std::vector<Round>& rounds, std::vector<Example> Round::*field);

// The total NDCG at n of the ridge alone on the new items, for choosing its penalty.
double ridge_ndcg(const Round& round, int n, const ExecutionContext& context);

// Each example's NDCG at n without a fit: of the bestsellers on the new items, or of the user's own
// most-bought items on the baskets. Bestsellers are recent ones if the calendar is used.
std::vector<double> baseline_ndcg(const std::vector<Round>& rounds, bool repeats, bool is_open,
                                  int n, const ExecutionContext& context);

}  // namespace dppl::hybrid
