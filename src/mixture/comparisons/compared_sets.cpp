#include "mixture/comparisons/compared_sets.h"

#include <boost/pending/disjoint_sets.hpp>

namespace dppl::mixture {

std::vector<int> compared_sets(const Orderings& orderings) {
  const Lists& lists = orderings.lists;
  boost::disjoint_sets_with_storage<> sets(orderings.n_known);
  for (int list = 0; list < lists.count(); ++list) {
    const bool is_drawn = !orderings.drawn.empty() && orderings.drawn[list] != 0;
    if (!is_drawn && start_of_last_tie(lists.ties(list), lists.size(list)) == 0) continue;
    for (const int item : lists[list]) sets.union_set(lists[list].item[0], item);
  }
  std::vector<int> set_of(orderings.n_known);
  for (int item = 0; item < orderings.n_known; ++item)
    set_of[item] = static_cast<int>(sets.find_set(item));
  return set_of;
}

}  // namespace dppl::mixture
