#pragma once

#include <cstddef>
#include <vector>

#include "common/huge_page_vector.h"
#include "common/lists.h"
#include "common/random/rng.h"

// One list under many clusters at once. Each cluster is a *lane* of a row of weights, and vector
// instructions run across the lanes.
namespace dppl {

constexpr int kLaneBlock = 4;

constexpr int padded_lanes(const int n_clusters) {
  return (n_clusters + kLaneBlock - 1) / kLaneBlock * kLaneBlock;
}

using LaneValues = HugePageVector<double>;

// Rows of `lanes` weights, none below kLeastWeight. `lanes` is a multiple of kLaneBlock.
struct LaneRows {
  const double* weights;
  int lanes;

  const double* operator[](const int row) const {
    return weights + static_cast<std::ptrdiff_t>(row) * lanes;
  }
};

// Makes the first `n_rows` rows copies of `row`, growing `rows` if need be.
void repeat_row(const std::vector<double>& row, int n_rows, LaneValues& rows);

// rest[c] = total[c] minus the listed rows' weights, or 0 if that is negative. Returns the least.
double subtract_rows(LaneRows rows, List list, const double* total, double* rest);

// The chances of the lanes, for one list at a time.
class LaneScores {
 public:
  // Scores lane c by prior[c] times the Plackett-Luce chance that the listed rows are chosen in
  // order ahead of the mass rest[c]. Returns the logarithm of the scores' sum.
  double weigh(LaneRows rows, List list, const double* rest, const double* prior);

  // The lane's part of the sum of all scores.
  double share(const int lane) const {
    return (sums_[lane] - (lane > 0 ? sums_[lane - 1] : 0)) / sums_.back();
  }

  // One of the first n lanes, in proportion to its score; `fallback` if all of those underflow.
  int draw(const int n, const int fallback, Rng& rng) const {
    return sums_[n - 1] > 0 ? rng.from_running_sums(sums_.data(), n) : fallback;
  }

 private:
  std::vector<double> sums_;
  std::vector<double> exponents_;
};

}  // namespace dppl
