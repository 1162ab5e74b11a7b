#pragma once

#include <array>
#include <vector>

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
  kNextNeighbours,
  kSequenceModel,
  kBestsellers,
  kSources
};
using PerSource = std::array<double, kSources>;

double weighted_sum(const PerSource& masses, const PerSource& weights);

// The retrieval stage, which the help pages call the first pass. An item's retrieval score is a
// weighted sum of its masses. It picks the shortlist, and divides the probability that is left
// among the other items. The time does not grow with the catalogue, because an item that no signal
// reaches is scored by popularity alone.
class Retriever {
 public:
  Retriever(const Signals& signals, const PerSource& weights);

  // Replaces the previous history.
  void set_history(const History& history);

  // All of these leave out the history's own items.
  float mass(const Source source, const int item) const { return masses_[source][slot_of_[item]]; }
  PerSource masses(int item) const;
  const PerSource& total_masses() const { return totals_; }
  double score(const int item) const { return weighted_sum(masses(item), weights_); }
  double total_score() const { return weighted_sum(totals_, weights_); }

  // The ridge's own score of one of its items, in the view kWhole or kRecent. It may be negative.
  float ridge_score(const View view, const int item) const { return ridge_scores_[view][item]; }

  // The n best of the items that the history lacks, best first.
  std::vector<Scored> best(int n) const;

  // What one of the history's entries adds to an item's score.
  double contribution(const Entry& entry, int item) const;

 private:
  // Masses are stored by slot. Slot 0 has none, and is that of every item that was not reached. The
  // ridge's items keep the slots from kFirstSlot on, in their order.
  static constexpr int kFirstSlot = kFloatLanes;

  void clear();
  void make_room(int n_more);
  // Branch-free, since the neighbours are hard to predict. There must be room.
  int reach(const int item) {
    const int is_new = static_cast<int>(slot_of_[item] == 0);
    item_of_[n_slots_] = item;
    const int slot = slot_of_[item] += is_new * n_slots_;
    n_slots_ += is_new;
    return slot;
  }
  void add_row(Source source, NeighbourTable::Row row, float weight);
  void add_ridge(const History& history);
  void add_sequence(const History& history);
  void finish(Source source, const History& history);

  const Signals& signals_;
  PerSource weights_;
  std::vector<Source> sources_;  // Those that the signals have, other than popularity.
  std::array<std::vector<float>, kSources> masses_;
  PerSource totals_{};
  std::array<std::vector<float>, 2> ridge_scores_;
  std::array<float, 2> ridge_scale_{};  // What made each view's positive scores sum to 1.
  std::vector<int> slot_of_;
  std::vector<int> item_of_;
  std::vector<char> is_owned_;  // By slot.
  int n_slots_ = kFirstSlot;
};

}  // namespace dppl::hybrid
