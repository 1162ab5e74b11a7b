#pragma once

#include <cstddef>
#include <vector>

#include "common/parallel/execution_context.h"

namespace dppl::hybrid {

template <typename Value>
struct Square {
  explicit Square(const int n) : size(n), values(static_cast<std::size_t>(n) * n) {}

  Value* operator[](const int row) { return values.data() + static_cast<std::size_t>(row) * size; }
  const Value* operator[](const int row) const {
    return values.data() + static_cast<std::size_t>(row) * size;
  }

  int size;
  std::vector<Value> values;
};

// Both invert a symmetric positive-definite matrix in place, and read only its lower triangle.
void invert_small(Square<double>& matrix);

constexpr int kInverseBlock = 96;
// The size is a multiple of kInverseBlock. It needs no BLAS, and the threads change no bit.
void invert_large(Square<float>& matrix, const ExecutionContext& work);

}  // namespace dppl::hybrid
