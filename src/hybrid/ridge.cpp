#include "hybrid/ridge.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "hybrid/floats.h"
#include "hybrid/inverse.h"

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

// The lower triangle of the numbers of users who have both of two items.
Square<float> count_pairs(const Baskets& baskets, const int size, const ExecutionContext& work) {
  const Lists leading = leading_items(baskets.histories(), size);
  Square<float> pairs(round_up(size, kInverseBlock));
  work.for_each(size, [&](const int item) {
    std::vector<int> counts(item + 1);
    for (const int basket : baskets.holding(item)) {
      for (const int other : leading[baskets.user(basket)]) {
        if (other > item) break;
        ++counts[other];
      }
    }
    std::copy(counts.begin(), counts.end(), pairs[item]);
  });
  return pairs;
}

}  // namespace

std::vector<float> fit_ridge(const Baskets& baskets, const int size, const double penalty,
                             const ExecutionContext& work) {
  if (size == 0) return {};
  Square<float> matrix = count_pairs(baskets, size, work);
  for (int item = 0; item < matrix.size; ++item) matrix[item][item] += static_cast<float>(penalty);
  invert_large(matrix, work);

  const int width = round_up(size);
  std::vector<float> scale(width);
  for (int item = 0; item < size; ++item) scale[item] = -1 / matrix[item][item];
  // The rows close up in place.
  float* weight = matrix[0];
  for (int item = 0; item < size; ++item) {
    matrix[item][item] = 0;
    for (int other = 0; other < width; ++other) *weight++ = matrix[item][other] * scale[other];
  }
  matrix.values.resize(static_cast<std::size_t>(size) * width);
  return std::move(matrix.values);
}

}  // namespace dppl::hybrid
