#include "common/lists.h"

#include <algorithm>
#include <stdexcept>

namespace dppl {

void Orderings::check() const {
  const auto is_known = [this](const int item) { return item >= 0 && item < n_known; };
  bool whole = !lists.start.empty() && lists.start.front() == 0 &&
               lists.start.back() == lists.item.size() &&
               std::is_sorted(lists.start.begin(), lists.start.end()) &&
               std::all_of(lists.item.begin(), lists.item.end(), is_known) &&
               (lists.tied.empty() || lists.tied.size() == lists.item.size()) &&
               count_of(weight) == lists.count() && n_items >= n_known;
  for (int list = 0; whole && list < lists.count(); ++list) {
    whole =
        weight[list] > 0 && (lists.tied.empty() || lists.size(list) == 0 || *lists.ties(list) == 0);
  }
  if (!whole) throw std::invalid_argument("This `orderings` object is damaged. Build it again.");
}

}  // namespace dppl
