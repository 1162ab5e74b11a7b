#include "hybrid/algebra/matrix_product.h"

#include <array>

namespace dppl::hybrid {
namespace {

DPPL_KERNEL void add_tiles(const Rows<float> sum, const Strided left, const Rows<const float> right,
                           const ProductShape shape, const float scale) {
  for (std::ptrdiff_t column = 0; column < shape.n_columns; column += kTileColumns) {
    for (std::ptrdiff_t row = 0; row < shape.n_rows; row += kTileRows) {
      std::array<Floats, kTileRows> low{};
      std::array<Floats, kTileRows> high{};
      const float* factors = left.values + row * left.row_stride;
      const float* strip = right.values + column;
      for (int k = 0; k < shape.n_terms; ++k) {
        DPPL_UNROLL
        for (int r = 0; r < kTileRows; ++r) {
          const float factor = factors[r * left.row_stride + k * left.column_stride];
          low[r] += factor * floats_at(strip + k * right.stride);
          high[r] += factor * floats_at(strip + k * right.stride + kFloatLanes);
        }
      }
      DPPL_UNROLL
      for (int r = 0; r < kTileRows; ++r) {
        float* const cells = sum.values + (row + r) * sum.stride + column;
        floats_at(cells) += scale * low[r];
        floats_at(cells + kFloatLanes) += scale * high[r];
      }
    }
  }
}

DPPL_KERNEL void transpose_blocks(float* const result, const float* const matrix,
                                  const std::ptrdiff_t n_rows, const std::ptrdiff_t n_columns) {
  for (std::ptrdiff_t row = 0; row < n_rows; row += kFloatLanes) {
    for (std::ptrdiff_t column = 0; column < n_columns; column += kFloatLanes) {
      std::array<Floats, kFloatLanes> block{};
      DPPL_UNROLL_ALL
      for (int k = 0; k < kFloatLanes; ++k) {
        block[k] = floats_at(matrix + (row + k) * n_columns + column);
      }
      transpose(block);
      DPPL_UNROLL_ALL
      for (int k = 0; k < kFloatLanes; ++k) {
        floats_at(result + (column + k) * n_rows + row) = block[k];
      }
    }
  }
}

}  // namespace

void add_product(const Rows<float> sum, const Strided left, const Rows<const float> right,
                 const ProductShape shape, const float scale) {
  run_vectorised<add_tiles>(sum, left, right, shape, scale);
}

void transpose_into(float* const result, const float* const matrix, const int n_rows,
                    const int n_columns) {
  run_vectorised<transpose_blocks>(result, matrix, n_rows, n_columns);
}

}  // namespace dppl::hybrid
