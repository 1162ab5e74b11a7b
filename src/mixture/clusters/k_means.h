#pragma once

#include <cstddef>
#include <vector>

#include "common/parallel/job.h"
#include "common/random/rng.h"
#include "mixture/model/sketch.h"

namespace dppl::mixture {

// One component of one draw. Its weight is its share, over the number of draws that are pooled.
struct Point {
  const float* position;
  double weight;
  int draw;
};

struct Cloud {
  int n_coordinates;
  int n_draws;
  std::vector<Point> points;
};

// The components of at most `max_draws` evenly spaced draws.
Cloud pool_draws(const std::vector<SketchView>& sketches, int max_draws);

// About `n_points` of them: all heavy ones, and a sample of the light ones that stands for them
// all.
Cloud thin(const Cloud& cloud, int n_points, Rng& rng);

// The numbers of at most `max_count` of the draw's components, largest first.
std::vector<int> largest_components(const SketchView& sketch, int max_count);

using Centre = std::vector<float>;

// The positions of those components.
std::vector<Centre> largest_positions(const SketchView& sketch, int max_count);

// Squared distances from a position to every centre at once.
class CentreTable {
 public:
  explicit CentreTable(const std::vector<Centre>& centres);

  // Valid until the next call, and padded with large values.
  const std::vector<float>& distances(const float* position);
  int nearest(const float* position);

 private:
  int n_coordinates_;
  std::vector<float> coordinates_;  // A row per coordinate, and a column per centre.
  std::vector<float> distances_;
};

// Each label's weighted mean position. A label without points keeps its centre.
void move_centres(const Cloud& cloud, const std::vector<int>& labels, std::vector<Centre>& centres);

// Lloyd's algorithm, until a step gains next to nothing. Returns the weighted sum of squares.
double run_k_means(const Cloud& cloud, std::vector<Centre>& centres, const Job& job);

// Adds centres up to `n_centres`, each the best of a few drawn as in k-means++.
void add_centres(const Cloud& cloud, int n_centres, std::vector<Centre>& centres, Rng& rng);

}  // namespace dppl::mixture
