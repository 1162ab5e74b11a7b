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
  multiply(scores, scale, n);
  return scale;
}

DPPL_KERNEL double total_of(const float* const masses, const int n) {
  Doubles totals{};
  for (int k = 0; k < n; k += 4)
    totals += Doubles{masses[k], masses[k + 1], masses[k + 2], masses[k + 3]};
  return (totals[0] + totals[1]) + (totals[2] + totals[3]);
}

DPPL_KERNEL void add_masses(double* const scores, const float* const masses, const double weight,
                            const int n) {
  for (int k = 0; k < n; k += 4) {
    doubles_at(scores + k) +=
        weight * Doubles{masses[k], masses[k + 1], masses[k + 2], masses[k + 3]};
  }
}

// By Relation.
constexpr std::array<Source, 3> kNeighbourSources{kTogetherNeighbours, kAfterNeighbours,
                                                  kNextNeighbours};

float entry_weight(const Entry& entry, const Source source) {
  if (source == kNextNeighbours) return entry.weight[kLast];
  return (entry.weight[kWhole] + entry.weight[kRecent]) / 2;
}

std::vector<Source> sources_of(const Signals& signals) {
  std::vector<Source> sources;
  if (signals.ridge.n_columns > 0) sources = {kWholeRidge, kRecentRidge};
  for (int relation = 0; relation < count_of(kNeighbourSources); ++relation) {
    if (signals.neighbours[relation].size > 0) sources.push_back(kNeighbourSources[relation]);
  }
  if (signals.sequence.layout.n_tokens > 0) sources.push_back(kSequenceModel);
  if (signals.n_dates > 0) sources.push_back(kBestsellers);
  return sources;
}

}  // namespace

// In the order in which best() sums, so that both give the same bits.
double weighted_sum(const PerSource& masses, const PerSource& weights) {
  double sum = 0;
  for (int source = 0; source < kSources; ++source) {
    if (source != kPopularityShare) sum += weights[source] * masses[source];
  }
  return sum + weights[kPopularityShare] * masses[kPopularityShare];
}

Retriever::Retriever(const Signals& signals, const PerSource& weights)
    : signals_(signals),
      weights_(weights),
      sources_(sources_of(signals)),
      slot_of_(signals.n_items) {
  make_room(signals.ridge.n_columns);
  for (int item = 0; item < signals.ridge.n_columns; ++item) reach(item);
}

void Retriever::make_room(const int n_more) {
  const int needed = round_up(n_slots_ + n_more + 1);
  if (needed <= count_of(item_of_)) return;
  const int size = round_up(needed + needed / 2);
  item_of_.resize(size);
  is_owned_.resize(size);
  for (std::vector<float>& masses : masses_) masses.resize(size);
}

void Retriever::clear() {
  for (const Source source : sources_) std::fill_n(masses_[source].begin(), n_slots_, 0);
  std::fill_n(is_owned_.begin(), n_slots_, 0);
  const int n_kept = kFirstSlot + signals_.ridge.n_columns;
  for (int slot = n_kept; slot < n_slots_; ++slot) slot_of_[item_of_[slot]] = 0;
  n_slots_ = n_kept;
}

void Retriever::add_row(const Source source, const NeighbourTable::Row row, const float weight) {
  make_room(static_cast<int>(row.last - row.first));
  float* const masses = masses_[source].data();
  for (const Neighbour neighbour : row) masses[reach(neighbour.item)] += weight * neighbour.rate;
}

void Retriever::add_ridge(const History& history) {
  run_vectorised<sum_ridge_rows>(&masses_[kWholeRidge][kFirstSlot],
                                 &masses_[kRecentRidge][kFirstSlot], signals_.ridge, &history);
  for (const Source source : {kWholeRidge, kRecentRidge}) {
    const float* const scores = &masses_[source][kFirstSlot];
    ridge_scores_[source].assign(scores, scores + signals_.ridge.n_columns);
    for (const Entry& entry : history.entries) masses_[source][slot_of_[entry.item]] = 0;
    ridge_scale_[source] =
        run_vectorised<keep_positive_shares>(&masses_[source][kFirstSlot], signals_.ridge.width());
    totals_[source] = ridge_scale_[source] > 0 ? 1 : 0;
  }
}

void Retriever::add_sequence(const History& history) {
  const SequenceModel& model = signals_.sequence;
  Lists baskets;
  int last_basket = -1;
  for (const Entry& entry : history.entries) {
    const int token = model.token_of(entry.item);
    if (token < 0) continue;
    if (!baskets.item.empty() && entry.basket != last_basket) baskets.end_list();
    last_basket = entry.basket;
    baskets.item.push_back(token);
  }
  if (baskets.item.empty()) return;
  baskets.end_list();
  const std::vector<float> probabilities = next_token_probabilities(model, baskets);
  make_room(model.layout.n_tokens);
  for (int token = 0; token < model.layout.n_tokens; ++token) {
    masses_[kSequenceModel][reach(model.items[token])] = probabilities[token];
  }
}

void Retriever::finish(const Source source, const History& history) {
  for (const Entry& entry : history.entries) masses_[source][slot_of_[entry.item]] = 0;
  totals_[source] = run_vectorised<total_of>(masses_[source].data(), round_up(n_slots_));
}

void Retriever::set_history(const History& history) {
  clear();
  make_room(count_of(history.entries));
  totals_[kPopularityShare] = 1;
  for (const Entry& entry : history.entries) {
    is_owned_[reach(entry.item)] = 1;
    totals_[kPopularityShare] -= signals_.share[entry.item];
  }
  add_ridge(history);
  for (int relation = 0; relation < count_of(kNeighbourSources); ++relation) {
    const Source source = kNeighbourSources[relation];
    if (signals_.neighbours[relation].size == 0) continue;
    for (const Entry& entry : history.entries) {
      const float weight = entry_weight(entry, source);
      if (weight > 0) add_row(source, signals_.neighbours[relation][entry.item], weight);
    }
    finish(source, history);
  }
  if (signals_.sequence.layout.n_tokens > 0) {
    add_sequence(history);
    finish(kSequenceModel, history);
  }
  if (signals_.n_dates > 0) {
    add_row(kBestsellers, signals_.bestsellers[history.date], 1);
    finish(kBestsellers, history);
  }
}

PerSource Retriever::masses(const int item) const {
  PerSource found{};
  for (const Source source : sources_) found[source] = mass(source, item);
  found[kPopularityShare] = is_owned_[slot_of_[item]] != 0 ? 0 : signals_.share[item];
  return found;
}

double Retriever::contribution(const Entry& entry, const int item) const {
  PerSource contributions{};
  if (std::max(entry.item, item) < signals_.ridge.n_columns) {
    const PerView by_view = entry.weight * signals_.ridge[entry.item][item];
    contributions[kWholeRidge] = by_view[kWhole] * ridge_scale_[kWholeRidge];
    contributions[kRecentRidge] = by_view[kRecent] * ridge_scale_[kRecentRidge];
  }
  for (int relation = 0; relation < count_of(kNeighbourSources); ++relation) {
    const Source source = kNeighbourSources[relation];
    contributions[source] =
        entry_weight(entry, source) * signals_.neighbours[relation].rate(entry.item, item);
  }
  return weighted_sum(contributions, weights_);
}

std::vector<Scored> Retriever::best(const int n) const {
  std::vector<double> scores(round_up(n_slots_));
  for (const Source source : sources_) {
    run_vectorised<add_masses>(scores.data(), masses_[source].data(), weights_[source],
                               count_of(scores));
  }
  TopN top(n);
  double lowest = 0;
  for (int slot = kFirstSlot; slot < n_slots_; ++slot) {
    const int item = item_of_[slot];
    const double value = scores[slot] + weights_[kPopularityShare] * signals_.share[item];
    if (value < lowest || is_owned_[slot] != 0) continue;
    top.offer({item, value});
    if (top.is_full()) lowest = top.lowest();
  }
  for (int rank = 0; rank < signals_.by_share.size; ++rank) {
    const int item = signals_.popular(rank);
    const double value = weights_[kPopularityShare] * signals_.share[item];
    if (slot_of_[item] == 0) top.offer({item, value});
    if (top.is_full() && (value < top.lowest() || (value == top.lowest() && slot_of_[item] == 0)))
      break;
  }
  return std::move(top).sorted();
}

}  // namespace dppl::hybrid
