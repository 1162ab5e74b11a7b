#pragma once

#include <algorithm>
#include <vector>

#include "common/lists.h"
#include "common/simd/vectors.h"
#include "mixture/plackett_luce/model.h"

namespace dppl::mixture {

// For a loop over n lists that lie far apart, at its step i. Every so often it asks for the next
// lists all at once, so that their cache misses overlap.
template <typename ListAt>
DPPL_PREFETCH void prefetch_lists(const int i, const int n, const ListAt& list_at) {
  constexpr int kBatch = 32;
  if (i % kBatch != 0) return;
  for (int j = i; j < std::min(i + kBatch, n); ++j) {
    const List list = list_at(j);
    __builtin_prefetch(list.begin());
    __builtin_prefetch(list.begin() + list.size / 2);
    __builtin_prefetch(list.end());
  }
}

// One of the caller's rows, whose users either share one list or have consecutive lists of their
// own.
struct SourceRow {
  int list;
  int n_users;
  bool is_shared;
};

// The lists in the form that the samplers read.
//
// A list is *common* when many users list each of its items, so that one user barely moves those
// items' weights. Common lists come first, and equal ones without ties are stored once. The other
// lists are *rare*: each has one user. Items are numbered afresh, those of common lists first,
// and items that nobody lists get no number.
struct Data {
  PlackettLuce model;
  Lists lists;
  std::vector<int> list_users;  // By list: how many users have it.
  std::vector<SourceRow> rows;
  std::vector<int> source_item;  // By item: the caller's number.
  std::vector<int> item_number;  // By the caller's number; -1 for an item that nobody lists.
  int n_users = 0;
  int n_common_users = 0;
  int n_common_lists = 0;
  int n_common_items = 0;
  // The sum of log(size!) over all ties: from the probability of one inner order to that of the
  // tie.
  double log_tie_orders = 0;

  int n_seen() const { return count_of(source_item); }
  bool is_common(const int list) const { return list < n_common_lists; }
};

// Rows of users whose lists do not matter, as when only their labels are read.
Data rows_without_lists(const std::vector<int>& weights);

// `common_count` is the number of users that each item of a common list has at least.
Data prepare_data(const Orderings& orderings, int common_count);

}  // namespace dppl::mixture
