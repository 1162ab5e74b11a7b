#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace dppl {

template <typename Container>
int count_of(const Container& values) {
  return static_cast<int>(values.size());
}

// A view of one list, best item first.
struct List {
  const int* item;
  int size;

  const int* begin() const { return item; }
  const int* end() const { return item + size; }
};

// Lists of item numbers, stored end to end.
struct Lists {
  std::vector<int> item;
  std::vector<std::size_t> start{0};
  // Empty without ties. Otherwise one flag per entry: is it tied with the entry before?
  std::vector<char> tied;

  int count() const { return count_of(start) - 1; }
  int size(const int list) const { return static_cast<int>(start[list + 1] - start[list]); }
  List operator[](const int list) const { return {item.data() + start[list], size(list)}; }
  // Null without ties.
  const char* ties(const int list) const { return tied.empty() ? nullptr : &tied[0] + start[list]; }
  // Closes the list whose items were pushed since the last call.
  void end_list() { start.push_back(item.size()); }
};

// The end of the tie that begins at `first`.
inline int end_of_tie(const char* const tied, const int size, const int first) {
  int end = first + 1;
  while (tied != nullptr && end < size && tied[end] != 0) ++end;
  return end;
}

inline int start_of_last_tie(const char* const tied, const int size) {
  int first = size > 0 ? size - 1 : 0;
  while (tied != nullptr && first > 0 && tied[first] != 0) --first;
  return first;
}

// The sum of log(size!) over the ties among the first `size` entries.
double log_orders_of_ties(const char* tied, int size);

std::uint64_t hash_of(List list);

// For each list, the first one that has the same items, order and ties.
std::vector<int> first_equal_lists(const Lists& lists);

// The core's copy of an `orderings` object.
struct Orderings {
  Lists lists;
  // Empty unless users have several lists. Otherwise each one's first list, and the end.
  std::vector<int> user_start;
  std::vector<int> weight;  // By list, or with `user_start` by user: how many users are like it.
  std::vector<char> drawn;  // Empty without draws. Otherwise by list: is it a drawn pair?
  int n_known = 0;          // Item numbers are below this.
  double n_items = 0;       // The catalogue's size.
  bool subsets = false;     // Does a list order only the items in it?

  // The lists of the user, or users, with weight[user] are from here up to the next one's.
  int first_list(const int user) const { return user_start.empty() ? user : user_start[user]; }

  // Throws unless every offset and item number is in range, as it is unless someone edited them.
  void check() const;
};

}  // namespace dppl
