#pragma once

#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/signals/baskets.h"

namespace dppl::hybrid {

// An item that users take around another, with its share of all of the other's pairs.
struct Neighbour {
  int item;
  float rate;
};

struct HasLowerItem {
  bool operator()(const Neighbour& a, const Neighbour& b) const { return a.item < b.item; }
};

// Which pairs of a history count.
enum class Relation {
  kTogether,  // The same basket, and less so the items just before and after it.
  kAfter,     // Later baskets, decaying with the items in between.
  kNext,      // The same with a fast decay, so mostly the very next basket.
};

// The strongest neighbours of each of `items`, by item number. Rare items' rates are shrunk, so
// they sum to less than 1.
std::vector<std::vector<Neighbour>> fit_neighbours(const Baskets& baskets, Relation relation,
                                                   const std::vector<int>& items,
                                                   int max_neighbours,
                                                   const ExecutionContext& context);

}  // namespace dppl::hybrid
