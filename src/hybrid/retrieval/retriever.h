#pragma once

#include <array>
#include <vector>

#include "common/parallel/execution_context.h"
#include "common/top_n.h"
#include "hybrid/retrieval/history.h"
#include "hybrid/signals/signals.h"

namespace dppl::hybrid {

// A list of scored items for each user, best first.
using RankedLists = std::vector<std::vector<Scored>>;

// The sources of retrieval. Each spreads a probability mass of at most 1 over the items.
enum Source {
  kWholeRidge,
  kRecentRidge,
  kTogetherNeighbours,
  kAfterNeighbours,
  kPopularityShare,
  kSources
};
using PerSource = std::array<double, kSources>;

// The retrieval stage, which the help pages call the first pass. An item's retrieval score is a
// weighted sum of its masses. It picks the shortlist, and divides the probability that is left
// among the other items. The time does not grow with the catalogue, because an item that no signal
// reaches is scored by popularity alone.
class Retriever {
 public:
  Retriever(const Signals& signals, const PerSource& weights);

  // Replaces the previous history.
  void set_history(const History& history);

  // All four leave out the history's own items.
  PerSource masses(const int item) const {
    return {masses_[0][item], masses_[1][item], masses_[2][item], masses_[3][item],
            state_[item] == kOwned ? 0 : signals_.share[item]};
  }
  const PerSource& total_masses() const { return totals_; }
  double score(const int item) const { return weighted_sum(masses(item), weights_); }
  double total_score() const { return weighted_sum(totals_, weights_); }

  // The n best of the items that the history lacks, best first.
  std::vector<Scored> best(int n) const;

  // What one of the history's entries adds to an item's score.
  double contribution(const Entry& entry, int item) const;

  static double weighted_sum(const PerSource& masses, const PerSource& weights) {
    return (masses[0] * weights[0] + masses[1] * weights[1]) +
           (masses[2] * weights[2] + masses[3] * weights[3]) + masses[4] * weights[4];
  }

 private:
  enum State : int { kUnreached = 0, kReached = 1, kOwned = 3 };

  void clear();
  // Branch-free, since the neighbours are hard to predict.
  void reach(const int item, int& n_reached) {
    reached_[n_reached] = item;
    n_reached += 1 - (state_[item] & kReached);
    state_[item] |= kReached;
  }
  List reached() const { return {reached_.data(), n_reached_}; }
  void add_ridge(const History& history);
  void add_neighbours(const History& history, Source source);

  const Signals& signals_;
  PerSource weights_;
  std::array<std::vector<float>, kPopularityShare> masses_;
  PerSource totals_{};
  std::array<float, 2> ridge_scale_{};  // What made each view's positive scores sum to 1.
  std::vector<int> state_;
  std::vector<int> reached_;  // The ridge's items, then the others that are not kUnreached.
  int n_reached_ = 0;
};

// Each history's n best items by the ridge alone, for choosing its penalty.
RankedLists best_by_ridge(const Signals& signals, const Lists& histories, int n,
                          const ExecutionContext& context);

}  // namespace dppl::hybrid
