#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "hybrid/algebra/float_kernels.h"
#include "hybrid/signals/neighbours.h"

namespace dppl::hybrid {

struct NeighbourTable {
  struct Row {
    const Neighbour* first;
    const Neighbour* last;
    const Neighbour* begin() const { return first; }
    const Neighbour* end() const { return last; }
  };

  Row operator[](const int item) const {
    return {neighbours + start[item], neighbours + start[item + 1]};
  }
  float rate(const int from, const int to) const {
    const Row row = (*this)[from];
    const Neighbour* const neighbour =
        std::lower_bound(row.first, row.last, Neighbour{to, 0}, has_lower_item);
    return neighbour != row.last && neighbour->item == to ? neighbour->rate : 0;
  }

  const int* start;
  const Neighbour* neighbours;
};

// Rows of floats, padded with zeros to whole vectors.
struct FloatTable {
  const float* operator[](const int row) const { return values + std::ptrdiff_t{row} * width(); }
  int width() const { return round_up(n_columns); }

  const float* values;
  int n_columns;
};

// A view of what was learned about the items, which are numbered from the most popular down.
struct Signals {
  int n_items;
  const double* share;     // Of all entries.
  const double* lateness;  // How much likelier than usual the item is at a history's end, as a log.
  FloatTable ridge;        // Square, for the first items.
  std::array<NeighbourTable, 2> neighbours;  // Together, and after.
  FloatTable latent;
};

}  // namespace dppl::hybrid
