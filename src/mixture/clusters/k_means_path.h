#pragma once

#include <array>
#include <map>
#include <vector>

#include "common/lists.h"
#include "common/parallel/execution_context.h"
#include "mixture/clusters/k_means.h"

namespace dppl::mixture {

// The best k-means solutions for each number of clusters, found as they are asked for. From the
// number of distinct groups on, every start has a centre in each of those, so that none is joined
// to another.
class KMeansPath {
 public:
  KMeansPath(const std::vector<SketchView>& sketches, std::vector<Centre> distinct,
             const ExecutionContext& context);

  int n_distinct() const { return count_of(distinct_); }
  const std::vector<Centre>& centres(const int n_clusters) { return solve(n_clusters).centres; }

  // The numbers of clusters worth reporting, sharpest elbow first. n_distinct() is among them.
  std::vector<int> candidates();

  // Whether the first number's elbow is sharper by more than the draws' noise.
  bool is_clearly_sharper(int first, int second);

 private:
  // Consecutive draws form batches, for a jackknife.
  static constexpr int kBatches = 8;
  static constexpr int kAllBatches = -1;

  struct Solution {
    std::vector<Centre> centres;
    std::array<double, kBatches> sum_of_squares{};
  };

  const Solution& solve(int n_clusters);
  Solution search(int n_clusters, const Solution* one_fewer) const;
  // What the last cluster takes off the sum of squares, and that over what one more would.
  double gain(int n_clusters, int left_out = kAllBatches);
  double elbow(int n_clusters, int left_out = kAllBatches);

  std::vector<Centre> distinct_;
  const ExecutionContext& context_;
  Cloud cloud_;
  Cloud sample_;  // For the many starts.
  std::map<int, Solution> solutions_;
};

}  // namespace dppl::mixture
