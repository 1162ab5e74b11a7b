// Inversion by the sweep operator (Goodnight 1979). Sweeping a block of pivots D, whose columns are
// C, subtracts C D^-1 C' from the rest, and leaves C D^-1 and -D^-1 in their places. Once all are
// swept, the matrix is minus its inverse.
#include "hybrid/algebra/block_inverse.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "hybrid/algebra/cholesky.h"
#include "hybrid/algebra/matrix_product.h"

namespace dppl::hybrid {
namespace {

constexpr int kBlock = kInverseBlock;

// A matrix of kBlock columns, transposed in strips of kTileColumns rows, as a tile reads it.
class Strips {
 public:
  explicit Strips(const int n_rows) : values_(static_cast<std::size_t>(n_rows) * kBlock) {}
  float& at(const int row, const int column) {
    return values_[(row - row % kTileColumns) * kBlock + column * kTileColumns +
                   row % kTileColumns];
  }
  const float* from(const int row) const { return values_.data() + std::ptrdiff_t{row} * kBlock; }

 private:
  std::vector<float> values_;
};

// Subtracts left * right' from a block. `left` is a block stored by rows, and `right` is in strips.
void subtract_product(float* const block, const std::ptrdiff_t stride, const float* const left,
                      const float* const right) {
  for (std::ptrdiff_t column = 0; column < kBlock; column += kTileColumns) {
    add_product({block + column, stride}, {left, kBlock}, {right + column * kBlock, kTileColumns},
                {kBlock, kTileColumns, kBlock}, -1);
  }
}

float& lower(SquareMatrix<float>& matrix, const int a, const int b) {
  return matrix[std::max(a, b)][std::min(a, b)];
}

// Minus the inverse of the pivots that begin at `first`.
Strips swept_pivots(const SquareMatrix<float>& matrix, const int first) {
  SquareMatrix<double> pivots(kBlock);
  for (int row = 0; row < kBlock; ++row) {
    std::copy_n(matrix[first + row] + first, row + 1, pivots[row]);
  }
  const SquareMatrix<double> inverse = cholesky_inverse(pivots);
  Strips swept(kBlock);
  for (int row = 0; row < kBlock; ++row) {
    for (int k = 0; k < kBlock; ++k) swept.at(row, k) = static_cast<float>(-inverse[row][k]);
  }
  return swept;
}

void sweep_block(SquareMatrix<float>& matrix, const int first, Strips& columns,
                 const ExecutionContext& context) {
  Strips pivots = swept_pivots(matrix, first);
  const int n_blocks = matrix.size / kBlock;
  context.for_each(n_blocks, [&](const int block) {
    for (int row = block * kBlock; row < (block + 1) * kBlock; ++row) {
      for (int k = 0; k < kBlock; ++k) columns.at(row, k) = lower(matrix, row, first + k);
    }
  });
  // The longest rows go first, so that the threads finish together.
  context.for_each(n_blocks, [&](const int unit) {
    const int top = (n_blocks - 1 - unit) * kBlock;
    const auto each_cell = [](const auto& visit) {
      for (int cell = 0; cell < kBlock * kBlock; ++cell) visit(cell / kBlock, cell % kBlock);
    };
    if (top == first) {
      each_cell(
          [&](const int row, const int k) { matrix[top + row][top + k] = pivots.at(row, k); });
      return;
    }
    SquareMatrix<float> own(kBlock);
    SquareMatrix<float> solved(kBlock);
    each_cell([&](const int row, const int k) { own[row][k] = columns.at(top + row, k); });
    subtract_product(solved[0], kBlock, own[0], pivots.from(0));
    for (int left = 0; left <= top; left += kBlock) {
      if (left == first) continue;
      subtract_product(matrix[top] + left, matrix.size, solved[0], columns.from(left));
    }
    each_cell(
        [&](const int row, const int k) { lower(matrix, top + row, first + k) = solved[row][k]; });
  });
}

// Negates the rows from `top` to `end` of the lower triangle, and mirrors them.
void negate_and_mirror(SquareMatrix<float>& matrix, const int top, const int end) {
  for (int column = 0; column < end; ++column) {
    for (int row = std::max(top, column); row < end; ++row) {
      matrix[column][row] = matrix[row][column] = -matrix[row][column];
    }
  }
}

}  // namespace

void invert_by_blocks(SquareMatrix<float>& matrix, const ExecutionContext& context) {
  Strips columns(matrix.size);
  for (int first = 0; first < matrix.size; first += kBlock) {
    sweep_block(matrix, first, columns, context);
  }
  context.for_each(matrix.size / kTileColumns, [&](const int strip) {
    negate_and_mirror(matrix, strip * kTileColumns, (strip + 1) * kTileColumns);
  });
}

}  // namespace dppl::hybrid
