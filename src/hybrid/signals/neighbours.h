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

inline bool has_lower_item(const Neighbour& a, const Neighbour& b) { return a.item < b.item; }

// Which pairs of a history count.
enum class Relation {
  kTogether,  // The same basket, and less so the items just before and after it.
  kAfter,     // Later baskets, decaying with the items in between.
};

// Each item's strongest neighbours, by item number. Rare items' rates are shrunk, so they sum to
// less than 1.
std::vector<std::vector<Neighbour>> fit_neighbours(const Baskets& baskets, Relation relation,
                                                   int max_neighbours,
                                                   const ExecutionContext& context);

}  // namespace dppl::hybrid
