#pragma once

#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/baskets.h"

namespace dppl::hybrid {

// From an item to one that users take around it, with that item's share of all such pairs.
struct Link {
  int item;
  float rate;
};

inline bool has_lower_item(const Link& a, const Link& b) { return a.item < b.item; }

// Which pairs of a history count.
enum class Reach {
  kTogether,  // The same basket, and less so the items just before and after it.
  kAfter,     // Later baskets, the less the more items came between.
};

// Each item's `most` strongest links, in the order of their items. Rare items' rates are shrunk, so
// they sum to less than 1.
std::vector<std::vector<Link>> fit_links(const Baskets& baskets, Reach reach, int most,
                                         const ExecutionContext& work);

}  // namespace dppl::hybrid
