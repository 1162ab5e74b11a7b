#include "hybrid/next_items.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dppl::hybrid {
namespace {

struct Chances {
  std::vector<Scored> shortlisted;
  double per_weight_left;  // Turns the first pass's weight of any other item into its chance.
};

Chances chances_of(const Shortlist& shortlist, const Blend& blend, const History& history) {
  Chances chances{shortlist.items(), 1 / shortlist.first_pass().total()};
  // The blend has never seen an empty history, whose first pass is popularity.
  if (history.entries.empty()) {
    for (Scored& item : chances.shortlisted) item.score *= chances.per_weight_left;
    return chances;
  }
  const std::vector<double> cover = log_chances(shortlist.cover_choice(), blend.cover);
  const std::vector<double> within =
      log_chances(shortlist.ranking_choice(), blend.next_item_weights());
  for (int k = 0; k < count_of(within); ++k) {
    chances.shortlisted[k].score = std::exp(within[k] + (cover.empty() ? 0 : cover[0]));
  }
  if (!cover.empty()) chances.per_weight_left = std::exp(cover[1]) / shortlist.weight_left();
  return chances;
}

}  // namespace

Rankings next_items(const Signals& signals, const Blend& blend, const Lists& histories,
                    const std::vector<int>& candidates, const int n, const ExecutionContext& work) {
  const bool takes_all = count_of(candidates) == signals.n_items;
  Rankings best(histories.count());
  work.for_each(
      histories.count(), [&] { return Shortlist(signals, blend); },
      [&](const int user, Shortlist& shortlist) {
        const History history(histories, user);
        shortlist.read(history, takes_all ? n : 0);
        const Chances chances = chances_of(shortlist, blend, history);
        TopN top(n);
        for (const Scored& item : chances.shortlisted) {
          if (takes_all || std::binary_search(candidates.begin(), candidates.end(), item.item)) {
            top.offer(item);
          }
        }
        for (const Scored& item :
             takes_all ? shortlist.runners_up() : shortlist.left_of(candidates)) {
          top.offer({item.item, item.score * chances.per_weight_left});
        }
        best[user] = std::move(top).sorted();
      });
  return best;
}

}  // namespace dppl::hybrid
