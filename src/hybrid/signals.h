#pragma once

#include <array>
#include <cstddef>

#include "hybrid/floats.h"
#include "hybrid/links.h"

namespace dppl::hybrid {

struct LinkTable {
  struct Row {
    const Link* first;
    const Link* last;
    const Link* begin() const { return first; }
    const Link* end() const { return last; }
  };

  Row operator[](const int item) const { return {links + start[item], links + start[item + 1]}; }

  const int* start;
  const Link* links;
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
  std::array<LinkTable, 2> links;  // Together, and after.
  FloatTable latent;
};

}  // namespace dppl::hybrid
