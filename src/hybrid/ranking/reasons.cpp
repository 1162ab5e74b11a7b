#include "hybrid/ranking/reasons.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace dppl::hybrid {

RankedLists find_reasons(const Signals& signals, const Blend& blend, const Events& events,
                         const std::vector<Query>& queries, const Lists& shown, const int n,
                         const ExecutionContext& context) {
  RankedLists reasons(shown.item.size());
  const bool is_personal = blend.ranker.logit[kRetrievalScore] != 0;
  context.for_each(
      count_of(queries), [&] { return Retriever(signals, blend.retrieval_weights); },
      [&](const int k, Retriever& retriever) {
        const History history(events, queries[k]);
        retriever.set_history(history);
        std::size_t row = shown.start[k];
        for (const int item : shown[k]) {
          const auto is_item = [&](const Entry& entry) { return entry.item == item; };
          if (std::any_of(history.entries.begin(), history.entries.end(), is_item)) {
            reasons[row++] = {{item, 1}};
            continue;
          }
          TopN strongest(n);
          if (is_personal) {
            for (const Entry& entry : history.entries) {
              const double contribution = retriever.contribution(entry, item);
              if (contribution > 0) strongest.offer({entry.item, contribution});
            }
          }
          reasons[row++] = std::move(strongest).sorted();
        }
      });
  return reasons;
}

}  // namespace dppl::hybrid
