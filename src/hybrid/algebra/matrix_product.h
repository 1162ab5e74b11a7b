#pragma once

#include <cstddef>

#include "common/simd/vector_math.h"

namespace dppl::hybrid {

// A product is computed in tiles, whose sums stay in registers.
constexpr int kTileRows = 4;
constexpr int kTileColumns = 2 * kFloatLanes;

// A matrix whose rows are contiguous, and `stride` apart.
template <typename Value>
struct Rows {
  Value* values;
  std::ptrdiff_t stride;
};

// A matrix with any layout. Swapping the strides transposes it.
struct Strided {
  const float* values;
  std::ptrdiff_t row_stride;
  std::ptrdiff_t column_stride = 1;
};

struct ProductShape {
  int n_rows;     // A multiple of kTileRows.
  int n_columns;  // A multiple of kTileColumns.
  int n_terms;
};

// Adds scale * left * right to `sum`. Unlike Eigen's product, it uses AVX2 where the processor has
// it, and gives the same bits where it does not.
void add_product(Rows<float> sum, Strided left, Rows<const float> right, ProductShape shape,
                 float scale = 1);

// Writes the columns of `matrix` as the rows of `result`. Both sizes are multiples of kFloatLanes.
void transpose_into(float* result, const float* matrix, int n_rows, int n_columns);

}  // namespace dppl::hybrid
