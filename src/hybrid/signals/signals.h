#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "common/intact.h"
#include "hybrid/algebra/float_kernels.h"
#include "hybrid/sequence/model.h"
#include "hybrid/signals/neighbours.h"
#include "hybrid/signals/reorders.h"
#include "hybrid/signals/sales.h"

// Views of a fit's tables. Item numbers in them are checked as they are read, since checking whole
// tables would take far longer than answering for one user.
namespace dppl::hybrid {

struct NeighbourTable {
  struct Row {
    const Neighbour* first;
    const Neighbour* last;
    const Neighbour* begin() const { return first; }
    const Neighbour* end() const { return last; }
  };

  Row operator[](const int row) const {
    check_intact(0 <= start[row] && start[row] <= start[row + 1] && start[row + 1] <= size);
    const Row found{neighbours + start[row], neighbours + start[row + 1]};
    unsigned highest = 0;
    for (const Neighbour one : found) highest = std::max(highest, static_cast<unsigned>(one.item));
    check_intact(highest < static_cast<unsigned>(n_items));
    return found;
  }
  float rate(const int from, const int to) const {
    const Row row = (*this)[from];
    const Neighbour* const neighbour =
        std::lower_bound(row.first, row.last, Neighbour{to, 0}, HasLowerItem{});
    return neighbour != row.last && neighbour->item == to ? neighbour->rate : 0;
  }

  const int* start;
  const Neighbour* neighbours;
  int size;
  int n_items;
};

// Rows of floats, padded with zeros to whole vectors.
struct FloatTable {
  const float* operator[](const int row) const { return values + std::ptrdiff_t{row} * width(); }
  int width() const { return round_up(n_columns); }

  const float* values;
  int n_columns;
};

// What was learned about the items.
struct Signals {
  // The item with the given rank in popularity, counted from 0.
  int popular(const int rank) const {
    check_intact(by_share.item[rank] >= 1 && by_share.item[rank] <= n_items);
    return by_share.item[rank] - 1;
  }
  // An item that nobody had yet counts as the rarest.
  float positive_share(const int item) const {
    return static_cast<float>(std::max(share[item], share[popular(by_share.size - 1)]));
  }
  const Sales& sales_on(const int date, const int item) const {
    return sales[std::ptrdiff_t{date} * n_items + item];
  }

  int n_items;
  const double* share;     // Of all first events.
  List by_share;           // The items that have a share, largest first, and counted from 1.
  const double* lateness;  // How much likelier than usual the item is at a history's end, as a log.
  FloatTable ridge;        // Square, for the first items.
  std::array<NeighbourTable, 3> neighbours;  // By Relation.
  FloatTable latent;
  SequenceModel sequence;
  bool has_calendar;
  // The dates up to which sales were counted. Without the calendar, the ends of the histories may
  // serve as one.
  int n_dates;
  const Sales* sales;
  NeighbourTable bestsellers;  // By date, best first.
  const Reorders* reorders;    // Null if nobody had an item twice.
};

}  // namespace dppl::hybrid
