#include "common/lists.h"

#include <algorithm>
#include <stdexcept>

#include "common/numerics.h"
#include "common/random/rng.h"

namespace dppl {

double log_orders_of_ties(const char* const tied, const int size) {
  double total = 0;
  for (int first = 0, end = 0; tied != nullptr && first < size; first = end) {
    end = end_of_tie(tied, size, first);
    if (end - first > 1) total += log_rising(1, end - first);
  }
  return total;
}

std::uint64_t hash_of(const List list) {
  std::uint64_t hash = 0;
  for (const int item : list)
    hash = hash * 0x9e3779b97f4a7c15U + static_cast<std::uint64_t>(item) + 1;
  return scramble(hash);
}

std::vector<int> first_equal_lists(const Lists& lists) {
  const auto hash = [&](const int list) { return hash_of(lists[list]); };
  const auto equal = [&](const int a, const int b) {
    return std::equal(lists[a].begin(), lists[a].end(), lists[b].begin(), lists[b].end()) &&
           (lists.tied.empty() ||
            std::equal(lists.ties(a), lists.ties(a) + lists.size(a), lists.ties(b)));
  };
  // An open hash table of list numbers, at most half full.
  std::size_t n_slots = 1;
  while (n_slots < 2 * lists.start.size()) n_slots *= 2;
  std::vector<int> slots(n_slots, -1);
  std::vector<int> first(lists.count());
  for (int list = 0; list < lists.count(); ++list) {
    std::size_t at = hash(list) & (n_slots - 1);
    while (slots[at] >= 0 && !equal(slots[at], list)) at = (at + 1) & (n_slots - 1);
    if (slots[at] < 0) slots[at] = list;
    first[list] = slots[at];
  }
  return first;
}

void Orderings::check() const {
  const auto is_known = [this](const int item) { return item >= 0 && item < n_known; };
  bool is_intact = !lists.start.empty() && lists.start.front() == 0 &&
                   lists.start.back() == lists.item.size() &&
                   std::is_sorted(lists.start.begin(), lists.start.end()) &&
                   std::all_of(lists.item.begin(), lists.item.end(), is_known) &&
                   (lists.tied.empty() || lists.tied.size() == lists.item.size()) &&
                   (drawn.empty() || count_of(drawn) == lists.count()) && n_items >= n_known &&
                   (user_start.empty() || user_start.size() == weight.size() + 1) &&
                   std::is_sorted(user_start.begin(), user_start.end()) && first_list(0) == 0 &&
                   first_list(count_of(weight)) == lists.count() &&
                   std::all_of(weight.begin(), weight.end(), [](const int n) { return n > 0; });
  for (int list = 0; is_intact && list < lists.count(); ++list) {
    is_intact = (lists.tied.empty() || lists.size(list) == 0 || *lists.ties(list) == 0) &&
                (drawn.empty() || drawn[list] == 0 || lists.size(list) == 2);
  }
  if (!is_intact)
    throw std::invalid_argument("This `orderings` object is damaged. Build it again.");
}

}  // namespace dppl
