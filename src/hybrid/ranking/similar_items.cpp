#include "hybrid/ranking/similar_items.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hybrid/options.h"

namespace dppl::hybrid {

RankedLists similar_items(const Signals& signals, const double* const n_users,
                          const std::vector<int>& items, const int n) {
  RankedLists similar;
  for (const int item : items) {
    TopN top(n);
    for (const Neighbour other : signals.neighbours[0][item]) {
      // The rate back may not have been kept. It follows from the two items' numbers of users.
      const double ratio = (n_users[item] + options::kNeighbourShrinkage) /
                           (n_users[other.item] + options::kNeighbourShrinkage);
      top.offer({other.item, std::min(other.rate * std::sqrt(ratio), 1.0)});
    }
    similar.push_back(std::move(top).sorted());
  }
  return similar;
}

}  // namespace dppl::hybrid
