#include "hybrid/retrieval/retriever.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

namespace dppl::hybrid {
namespace {

DPPL_KERNEL void sum_ridge_rows(float* const whole, float* const recent, const FloatTable ridge,
                                const History* const history) {
  // Several rows are read at once, which memory serves faster. Zero weights pad the last group.
  constexpr int kGroup = 4;
  std::vector<Entry> entries;
  std::copy_if(history->entries.begin(), history->entries.end(), std::back_inserter(entries),
               [&](const Entry& entry) { return entry.item < ridge.n_columns; });
  entries.resize(round_up(count_of(entries), kGroup));
  for (int first = 0; first < count_of(entries); first += kGroup) {
    std::array<Entry, kGroup> group{};
    std::copy_n(&entries[first], kGroup, group.begin());
    for (int k = 0; k < ridge.width(); k += kFloatLanes) {
      Floats whole_sum = floats_at(whole + k);
      Floats recent_sum = floats_at(recent + k);
      DPPL_UNROLL
      for (const Entry& entry : group) {
        whole_sum += entry.weight[kWhole] * floats_at(ridge[entry.item] + k);
        recent_sum += entry.weight[kRecent] * floats_at(ridge[entry.item] + k);
      }
      floats_at(whole + k) = whole_sum;
      floats_at(recent + k) = recent_sum;
    }
  }
}

// Keeps the positive scores, scaled to sum to 1. Returns the scale, or 0 if there are none.
DPPL_KERNEL float keep_positive_shares(float* const scores, const int n) {
  Floats totals{};
  for (int k = 0; k < n; k += kFloatLanes) {
    floats_at(scores + k) = floats_at(scores + k) > 0 ? floats_at(scores + k) : Floats{};
    totals += floats_at(scores + k);
  }
  const float total = sum_of_lanes(totals);
  const float scale = total > 1e-30F ? 1 / total : 0;
  for (int k = 0; k < n; k += kFloatLanes) floats_at(scores + k) *= scale;
  return scale;
}

float entry_weight(const Entry& entry) {
  return (entry.weight[kWhole] + entry.weight[kRecent]) / 2;
}

}  // namespace

Retriever::Retriever(const Signals& signals, const PerSource& weights)
    : signals_(signals),
      weights_(weights),
      state_(signals.n_items, kUnreached),
      reached_(signals.n_items + 1) {
  masses_.fill(std::vector<float>(round_up(signals.n_items)));
  std::iota(reached_.begin(), reached_.end(), 0);
}

void Retriever::clear() {
  const int n_dense = signals_.ridge.n_columns;
  std::fill_n(state_.begin(), n_dense, kReached);
  for (std::vector<float>& masses : masses_) std::fill_n(masses.begin(), n_dense, 0);
  for (int k = n_dense; k < n_reached_; ++k) {
    const int item = reached_[k];
    masses_[kTogetherNeighbours][item] = masses_[kAfterNeighbours][item] = 0;
    state_[item] = kUnreached;
  }
  n_reached_ = n_dense;
}

void Retriever::add_ridge(const History& history) {
  run_vectorised<sum_ridge_rows>(masses_[kWholeRidge].data(), masses_[kRecentRidge].data(),
                                 signals_.ridge, &history);
  for (const Source source : {kWholeRidge, kRecentRidge}) {
    float* const scores = masses_[source].data();
    for (const Entry& entry : history.entries) scores[entry.item] = 0;
    ridge_scale_[source] = run_vectorised<keep_positive_shares>(scores, signals_.ridge.width());
    totals_[source] = ridge_scale_[source] > 0 ? 1 : 0;
  }
}

void Retriever::add_neighbours(const History& history, const Source source) {
  float* const masses = masses_[source].data();
  int n_reached = n_reached_;
  for (const Entry& entry : history.entries) {
    const float weight = entry_weight(entry);
    for (const Neighbour neighbour :
         signals_.neighbours[source - kTogetherNeighbours][entry.item]) {
      reach(neighbour.item, n_reached);
      masses[neighbour.item] += weight * neighbour.rate;
    }
  }
  n_reached_ = n_reached;
  for (const Entry& entry : history.entries) masses[entry.item] = 0;
  double total = 0;
  for (const int item : reached()) total += masses[item];
  totals_[source] = total;
}

void Retriever::set_history(const History& history) {
  clear();
  totals_[kPopularityShare] = 1;
  for (const Entry& entry : history.entries) {
    reach(entry.item, n_reached_);
    state_[entry.item] = kOwned;
    totals_[kPopularityShare] -= signals_.share[entry.item];
  }
  add_ridge(history);
  add_neighbours(history, kTogetherNeighbours);
  add_neighbours(history, kAfterNeighbours);
}

double Retriever::contribution(const Entry& entry, const int item) const {
  PerSource contributions{};
  if (std::max(entry.item, item) < signals_.ridge.n_columns) {
    const PerView by_view = entry.weight * signals_.ridge[entry.item][item];
    contributions[kWholeRidge] = by_view[kWhole] * ridge_scale_[kWholeRidge];
    contributions[kRecentRidge] = by_view[kRecent] * ridge_scale_[kRecentRidge];
  }
  for (const Source source : {kTogetherNeighbours, kAfterNeighbours}) {
    contributions[source] =
        entry_weight(entry) *
        signals_.neighbours[source - kTogetherNeighbours].rate(entry.item, item);
  }
  return weighted_sum(contributions, weights_);
}

std::vector<Scored> Retriever::best(const int n) const {
  TopN top(n);
  for (const int item : reached()) {
    const double value = score(item);
    if ((!top.is_full() || value >= top.lowest()) && state_[item] != kOwned)
      top.offer({item, value});
  }
  for (int item = signals_.ridge.n_columns; item < signals_.n_items; ++item) {
    if (state_[item] != kUnreached) continue;
    top.offer({item, score(item)});
    if (top.is_full() && score(item) <= top.lowest()) break;
  }
  return std::move(top).sorted();
}

RankedLists best_by_ridge(const Signals& signals, const Lists& histories, const int n,
                          const ExecutionContext& context) {
  PerSource ridge_alone{};
  ridge_alone[kWholeRidge] = 1;
  RankedLists best(histories.count());
  context.for_each(
      histories.count(), [&] { return Retriever(signals, ridge_alone); },
      [&](const int user, Retriever& retriever) {
        retriever.set_history(History(histories, user));
        best[user] = retriever.best(n);
      });
  return best;
}

}  // namespace dppl::hybrid
