// Turns events in any order into one sorted row per user. Rows and items are codes from 1.
#ifndef DPPL_INPUT_EVENT_ROWS_H_
#define DPPL_INPUT_EVENT_ROWS_H_

#include <cstddef>
#include <optional>
#include <vector>

namespace dppl {

// Parallel arrays of `size` events. No time is NaN.
struct Events {
  const int* row;
  const int* item;
  const double* time;
  std::size_t size;
};

struct TimedItem {
  double time;
  int item;

  bool operator<(const TimedItem& other) const {
    return time < other.time || (time == other.time && item < other.item);
  }
};

struct SortedEvents {
  std::vector<TimedItem> events;
  std::vector<int> start;  // 0-based offsets into `events`, one more than there are rows
};

struct RepeatedItem {
  int row;
  int item;
};

struct EventRows {
  std::vector<int> item;
  std::vector<int> start;  // 0-based offsets into `item`, one more than there are rows
  std::vector<bool> tied;  // whether an entry has the time of the one before it
  std::optional<RepeatedItem> first_repeat;
};

// Sorts each row by time, then item. Throws std::out_of_range for a row outside 1..n_rows.
SortedEvents sort_into_rows(const Events& events, std::size_t n_rows);

// Keeps the earliest event of each item in a row. Throws std::out_of_range for an item outside
// 1..n_items.
EventRows first_events(const SortedEvents& sorted, std::size_t n_items);

// The first item that occurs twice in one row. Throws as above.
std::optional<RepeatedItem> find_repeated_item(const int* item, const int* start,
                                               std::size_t n_rows, std::size_t n_items);

}  // namespace dppl

#endif  // DPPL_INPUT_EVENT_ROWS_H_
