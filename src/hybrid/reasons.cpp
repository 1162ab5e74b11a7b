#include "hybrid/reasons.h"

#include <algorithm>
#include <utility>

namespace dppl::hybrid {
namespace {

class Explainer {
 public:
  Explainer(const Signals& signals, const Blend& blend)
      : blend_(blend), first_pass_(signals, blend.mixture), evidence_(signals) {}

  std::vector<TopN> reasons(const History& history, const List shown, const int n) {
    read(history, shown);
    const auto log_chances_of = [&, context = blend_.context_of(history)](Choice choice) {
      choice.context = context;
      return log_chances(choice, blend_.next_item_weights());
    };
    const std::vector<double> with_all = log_chances_of(evidence_.features());
    std::vector<TopN> strongest(shown.size, TopN(n));
    for (const Entry& entry : history.entries) {
      const std::vector<double> without = log_chances_of(evidence_.features_without(entry));
      for (int k = 0; k < shown.size; ++k) {
        const double fall = with_all[k] - without[k];
        if (fall > kLeastFall) strongest[k].offer({entry.item, fall});
      }
    }
    return strongest;
  }

 private:
  static constexpr double kLeastFall = 1e-4;  // Less could be rounding.

  // The options are the shown items, then the rest of the shortlist.
  void read(const History& history, const List shown) {
    first_pass_.read(history);
    std::vector<Scored> options;
    for (const int item : shown) options.push_back({item, first_pass_.weight(item)});
    for (const Scored& other : first_pass_.best(blend_.shortlist_size)) {
      if (std::find(shown.begin(), shown.end(), other.item) == shown.end())
        options.push_back(other);
    }
    evidence_.read(history, std::move(options));
  }

  const Blend& blend_;
  FirstPass first_pass_;
  Evidence evidence_;
};

}  // namespace

Rankings find_reasons(const Signals& signals, const Blend& blend, const Lists& histories,
                      const Lists& shown, const int n, const Work& work) {
  Rankings reasons(shown.item.size());
  work.for_each(
      histories.count(), [&] { return Explainer(signals, blend); },
      [&](const int user, Explainer& explainer) {
        std::size_t row = shown.start[user];
        for (TopN& top : explainer.reasons(History(histories, user), shown[user], n)) {
          reasons[row++] = std::move(top).sorted();
        }
      });
  return reasons;
}

}  // namespace dppl::hybrid
