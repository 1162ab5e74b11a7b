#pragma once

#include <array>
#include <vector>

#include "common/top_n.h"
#include "hybrid/history.h"
#include "hybrid/signals.h"

namespace dppl::hybrid {

// Each source spreads a mass of at most 1 over the items.
enum Source { kWholeRidge, kRecentRidge, kTogetherLinks, kAfterLinks, kShare, kSources };
using PerSource = std::array<double, kSources>;

// A rough weight for every item, from a mixture of the sources. It picks the shortlist, and shares
// out the chance that the shortlist leaves. Its time does not grow with the catalogue, because an
// item that no signal reaches has only its share of all entries.
class FirstPass {
 public:
  FirstPass(const Signals& signals, const PerSource& mixture);

  // Forgets the history before.
  void read(const History& history);

  // All four leave out the history's own items.
  PerSource masses(const int item) const {
    return {masses_[0][item], masses_[1][item], masses_[2][item], masses_[3][item],
            state_[item] == kOwned ? 0 : signals_.share[item]};
  }
  const PerSource& total_masses() const { return totals_; }
  double weight(const int item) const { return mixed(masses(item), mixture_); }
  double total() const { return mixed(totals_, mixture_); }

  // The n heaviest of the items that the history lacks, heaviest first.
  std::vector<Scored> best(int n) const;

  static double mixed(const PerSource& masses, const PerSource& mixture) {
    return (masses[0] * mixture[0] + masses[1] * mixture[1]) +
           (masses[2] * mixture[2] + masses[3] * mixture[3]) + masses[4] * mixture[4];
  }

 private:
  enum State : int { kUnreached = 0, kReached = 1, kOwned = 3 };

  void clear();
  // Without a branch, since the links' items are hard to predict.
  void reach(const int item, int& n_reached) {
    reached_[n_reached] = item;
    n_reached += 1 - (state_[item] & kReached);
    state_[item] |= kReached;
  }
  List reached() const { return {reached_.data(), n_reached_}; }
  void add_ridge(const History& history);
  void add_links(const History& history, Source source);

  const Signals& signals_;
  PerSource mixture_;
  std::array<std::vector<float>, kShare> masses_;
  PerSource totals_{};
  std::vector<int> state_;
  std::vector<int> reached_;  // The ridge's items, then the others that are not kUnreached.
  int n_reached_ = 0;
};

}  // namespace dppl::hybrid
