#pragma once

#include <cstddef>
#include <vector>

namespace dppl::hybrid {

// Stored by rows.
template <typename Value>
struct SquareMatrix {
  explicit SquareMatrix(const int n) : size(n), values(static_cast<std::size_t>(n) * n) {}

  Value* operator[](const int row) { return values.data() + static_cast<std::size_t>(row) * size; }
  const Value* operator[](const int row) const {
    return values.data() + static_cast<std::size_t>(row) * size;
  }

  int size;
  std::vector<Value> values;
};

}  // namespace dppl::hybrid
