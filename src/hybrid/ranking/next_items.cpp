#include "hybrid/ranking/next_items.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hybrid/ranking/shortlist.h"

namespace dppl::hybrid {
namespace {

struct Probabilities {
  std::vector<Scored> shortlisted;
  double off_list_scale;  // Turns any other item's retrieval score into its probability.
};

Probabilities probabilities_of(const Shortlist& shortlist, const Blend& blend,
                               const History& history) {
  Probabilities probabilities{shortlist.items(), 1 / shortlist.retriever().total_score()};
  // The blend was not trained on empty histories. Their retrieval score is popularity.
  if (history.entries.empty()) {
    for (Scored& item : probabilities.shortlisted) item.score *= probabilities.off_list_scale;
    return probabilities;
  }
  const std::vector<double> in_shortlist =
      log_probabilities(shortlist.in_shortlist_choice(), blend.in_shortlist);
  const std::vector<double> within =
      log_probabilities(shortlist.ranking_choice(), blend.next_item_coefficients());
  for (int k = 0; k < count_of(within); ++k) {
    probabilities.shortlisted[k].score =
        std::exp(within[k] + (in_shortlist.empty() ? 0 : in_shortlist[0]));
  }
  if (!in_shortlist.empty())
    probabilities.off_list_scale = std::exp(in_shortlist[1]) / shortlist.off_list_score();
  return probabilities;
}

}  // namespace

RankedLists next_items(const Signals& signals, const Blend& blend, const Lists& histories,
                       const std::vector<int>& candidates, const int n,
                       const ExecutionContext& context) {
  const bool takes_all = count_of(candidates) == signals.n_items;
  RankedLists best(histories.count());
  context.for_each(
      histories.count(), [&] { return Shortlist(signals, blend); },
      [&](const int user, Shortlist& shortlist) {
        const History history(histories, user);
        shortlist.set_history(history, takes_all ? n : 0);
        const Probabilities probabilities = probabilities_of(shortlist, blend, history);
        TopN top(n);
        for (const Scored& item : probabilities.shortlisted) {
          if (takes_all || std::binary_search(candidates.begin(), candidates.end(), item.item)) {
            top.offer(item);
          }
        }
        for (const Scored& item :
             takes_all ? shortlist.runners_up() : shortlist.off_list_among(candidates)) {
          top.offer({item.item, item.score * probabilities.off_list_scale});
        }
        best[user] = std::move(top).sorted();
      });
  return best;
}

}  // namespace dppl::hybrid
