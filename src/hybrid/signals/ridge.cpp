#include "hybrid/signals/ridge.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "hybrid/algebra/block_inverse.h"
#include "hybrid/algebra/float_kernels.h"

namespace dppl::hybrid {
namespace {

// Each user's items below `size`, in rising order.
Lists leading_items(const Lists& histories, const int size) {
  Lists leading;
  for (int user = 0; user < histories.count(); ++user) {
    for (const int item : histories[user]) {
      if (item < size) leading.item.push_back(item);
    }
    std::sort(leading.item.begin() + static_cast<std::ptrdiff_t>(leading.start.back()),
              leading.item.end());
    leading.end_list();
  }
  return leading;
}

// The lower triangle of the Gram matrix: the numbers of users who have both of two items.
SquareMatrix<float> gram_matrix(const Baskets& baskets, const int size,
                                const ExecutionContext& context) {
  const Lists leading = leading_items(baskets.histories(), size);
  SquareMatrix<float> pairs(round_up(size, kInverseBlock));
  context.for_each(size, [&](const int item) {
    std::vector<int> counts(item + 1);
    for (const int basket : baskets.holding(item)) {
      const int user = baskets.user(basket);
      const int weight = baskets.weight(user);
      for (const int other : leading[user]) {
        if (other > item) break;
        counts[other] += weight;
      }
    }
    std::copy(counts.begin(), counts.end(), pairs[item]);
  });
  return pairs;
}

}  // namespace

std::vector<float> fit_ridge(const Baskets& baskets, const int size, const double penalty,
                             const ExecutionContext& context) {
  if (size == 0) return {};
  SquareMatrix<float> matrix = gram_matrix(baskets, size, context);
  for (int item = 0; item < matrix.size; ++item) matrix[item][item] += static_cast<float>(penalty);
  invert_by_blocks(matrix, context);

  const int width = round_up(size);
  std::vector<float> scale(width);
  for (int item = 0; item < size; ++item) scale[item] = -1 / matrix[item][item];
  // The rows are compacted in place, to spare a second matrix.
  float* coefficient = matrix[0];
  for (int item = 0; item < size; ++item) {
    matrix[item][item] = 0;
    for (int other = 0; other < width; ++other) *coefficient++ = matrix[item][other] * scale[other];
  }
  matrix.values.resize(static_cast<std::size_t>(size) * width);
  return std::move(matrix.values);
}

}  // namespace dppl::hybrid
