#include "input/event_rows.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace dppl {
namespace {

struct TimedItem {
  double time;
  int item;

  bool operator<(const TimedItem& other) const {
    return time < other.time || (time == other.time && item < other.item);
  }
};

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

// A counting sort. `ends` receives the offset at which each row ends.
std::vector<TimedItem> group_by_row(const Events& events, std::vector<int>& ends) {
  std::vector<int> counts(ends.size());
  for (std::size_t i = 0; i < events.size; ++i) ++counts[index_of(events.row[i], counts.size())];
  std::exclusive_scan(counts.begin(), counts.end(), ends.begin(), 0);
  std::vector<TimedItem> grouped(events.size);
  for (std::size_t i = 0; i < events.size; ++i) {
    const int place = ends[index_of(events.row[i], ends.size())]++;
    grouped[static_cast<std::size_t>(place)] = {events.time[i], events.item[i]};
  }
  return grouped;
}

}  // namespace

EventRows sort_into_rows(const Events& events, std::size_t n_rows, std::size_t n_items) {
  std::vector<int> ends(n_rows);
  std::vector<TimedItem> grouped = group_by_row(events, ends);

  EventRows rows;
  rows.item.reserve(events.size);
  rows.tied.reserve(events.size);
  rows.start.reserve(n_rows + 1);
  rows.start.push_back(0);
  ItemSet listed(n_items);
  auto event = grouped.begin();
  for (std::size_t row = 0; row < n_rows; ++row) {
    const auto end = grouped.begin() + ends[row];
    std::sort(event, end);
    const TimedItem* last_kept = nullptr;
    for (; event != end; ++event) {
      if (listed.insert(event->item)) {
        rows.item.push_back(event->item);
        rows.tied.push_back(last_kept != nullptr && last_kept->time == event->time);
        last_kept = &*event;
      } else if (!rows.first_repeat) {
        rows.first_repeat = RepeatedItem{static_cast<int>(row + 1), event->item};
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
