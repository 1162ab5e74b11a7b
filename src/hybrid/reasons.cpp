#include "hybrid/reasons.h"

#include <utility>

namespace dppl::hybrid {

Rankings find_reasons(const Signals& signals, const Blend& blend, const Lists& histories,
                      const Lists& shown, const int n, const ExecutionContext& work) {
  Rankings reasons(shown.item.size());
  if (blend.ranking[kFirstPass] == 0) return reasons;
  work.for_each(
      histories.count(), [&] { return FirstPass(signals, blend.mixture); },
      [&](const int user, FirstPass& first_pass) {
        const History history(histories, user);
        first_pass.read(history);
        std::size_t row = shown.start[user];
        for (const int item : shown[user]) {
          TopN strongest(n);
          for (const Entry& entry : history.entries) {
            const double part = first_pass.part_of(entry, item);
            if (part > 0) strongest.offer({entry.item, part});
          }
          reasons[row++] = std::move(strongest).sorted();
        }
      });
  return reasons;
}

}  // namespace dppl::hybrid
