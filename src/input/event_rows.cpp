#include "input/event_rows.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace dppl {
namespace {

std::size_t index_of(int code, std::size_t n_codes) {
  const std::size_t index = static_cast<std::size_t>(code) - 1;
  if (index >= n_codes) throw std::out_of_range("A user or item code is out of range.");
  return index;
}

// Remembers the items of the current row, at one bit per item so that it stays in the cache.
class ItemSet {
 public:
  explicit ItemSet(std::size_t n_items) : present_(n_items) {}

  // False when the item was there already.
  bool insert(int item) {
    auto bit = present_[index_of(item, present_.size())];
    const bool is_new = !bit;
    bit = true;
    return is_new;
  }

  void erase(const int* begin, const int* end) {
    for (; begin != end; ++begin) present_[index_of(*begin, present_.size())] = false;
  }

 private:
  std::vector<bool> present_;
};

}  // namespace

SortedEvents sort_into_rows(const Events& events, std::size_t n_rows) {
  SortedEvents sorted{std::vector<TimedItem>(events.size), std::vector<int>(n_rows + 1)};
  // A counting sort, in which `next` is each row's first free place and so ends as the row's end.
  int* const next = sorted.start.data() + 1;
  std::vector<int> counts(n_rows);
  for (std::size_t i = 0; i < events.size; ++i) ++counts[index_of(events.row[i], n_rows)];
  std::exclusive_scan(counts.begin(), counts.end(), next, 0);
  for (std::size_t i = 0; i < events.size; ++i) {
    const int place = next[index_of(events.row[i], n_rows)]++;
    sorted.events[static_cast<std::size_t>(place)] = {events.time[i], events.item[i]};
  }
  const auto begin = sorted.events.begin();
  for (std::size_t row = 0; row < n_rows; ++row) {
    std::sort(begin + sorted.start[row], begin + sorted.start[row + 1]);
  }
  return sorted;
}

EventRows first_events(const SortedEvents& sorted, std::size_t n_items) {
  EventRows rows;
  rows.item.reserve(sorted.events.size());
  rows.tied.reserve(sorted.events.size());
  rows.start.reserve(sorted.start.size());
  rows.start.push_back(0);
  ItemSet listed(n_items);
  auto event = sorted.events.begin();
  for (std::size_t row = 1; row < sorted.start.size(); ++row) {
    const TimedItem* last_kept = nullptr;
    for (const auto end = sorted.events.begin() + sorted.start[row]; event != end; ++event) {
      if (listed.insert(event->item)) {
        rows.item.push_back(event->item);
        rows.tied.push_back(last_kept != nullptr && last_kept->time == event->time);
        last_kept = &*event;
      } else if (!rows.first_repeat) {
        rows.first_repeat = RepeatedItem{static_cast<int>(row), event->item};
      }
    }
    listed.erase(rows.item.data() + rows.start.back(), rows.item.data() + rows.item.size());
    rows.start.push_back(static_cast<int>(rows.item.size()));
  }
  return rows;
}

std::optional<RepeatedItem> find_repeated_item(const int* item, const int* start,
                                               std::size_t n_rows, std::size_t n_items) {
  ItemSet listed(n_items);
  for (std::size_t row = 0; row < n_rows; ++row) {
    for (int at = start[row]; at < start[row + 1]; ++at) {
      if (!listed.insert(item[at])) return RepeatedItem{static_cast<int>(row + 1), item[at]};
    }
    listed.erase(item + start[row], item + start[row + 1]);
  }
  return std::nullopt;
}

}  // namespace dppl
