#include "hybrid/ranking/reasons.h"

#include <utility>

namespace dppl::hybrid {

RankedLists find_reasons(const Signals& signals, const Blend& blend, const Lists& histories,
                         const Lists& shown, const int n, const ExecutionContext& context) {
  RankedLists reasons(shown.item.size());
  if (blend.ranking[kRetrievalScore] == 0) return reasons;
  context.for_each(
      histories.count(), [&] { return Retriever(signals, blend.retrieval_weights); },
      [&](const int user, Retriever& retriever) {
        const History history(histories, user);
        retriever.set_history(history);
        std::size_t row = shown.start[user];
        for (const int item : shown[user]) {
          TopN strongest(n);
          for (const Entry& entry : history.entries) {
            const double contribution = retriever.contribution(entry, item);
            if (contribution > 0) strongest.offer({entry.item, contribution});
          }
          reasons[row++] = std::move(strongest).sorted();
        }
      });
  return reasons;
}

}  // namespace dppl::hybrid
