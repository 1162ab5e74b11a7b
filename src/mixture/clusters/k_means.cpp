#include "mixture/clusters/k_means.h"

#include <algorithm>
#include <numeric>

#include "common/lists.h"
#include "common/simd/vector_math.h"
#include "common/top_n.h"

namespace dppl::mixture {
namespace {

DPPL_KERNEL void distance_kernel(const float* const position, const int n_coordinates,
                                 const float* const centres, const int width,
                                 float* const distances) {
  for (int first = 0; first < width; first += kFloatLanes) {
    Floats sum{};
    const float* column = centres + first;
    for (int i = 0; i < n_coordinates; ++i, column += width) {
      const Floats difference = floats_at(column) - position[i];
      sum += difference * difference;
    }
    floats_at(distances + first) = sum;
  }
}

Centre centre_at(const Cloud& cloud, const int point) {
  return {cloud.points[point].position, cloud.points[point].position + cloud.n_coordinates};
}

}  // namespace

Cloud pool_draws(const std::vector<SketchView>& sketches, const int max_draws) {
  Cloud cloud{sketches[0].n_coordinates, std::min(count_of(sketches), max_draws), {}};
  for (int draw = 0; draw < cloud.n_draws; ++draw) {
    const SketchView& sketch = sketches[(draw + 1) * sketches.size() / cloud.n_draws - 1];
    for (int c = 0; c < sketch.n_components; ++c) {
      cloud.points.push_back(
          {sketch.position_of(c), double{sketch.share[c]} / cloud.n_draws, draw});
    }
  }
  return cloud;
}

Cloud thin(const Cloud& cloud, const int n_points, Rng& rng) {
  if (count_of(cloud.points) <= n_points) return cloud;
  // The weight below which points are sampled, by a fixed-point iteration on the number kept.
  double threshold = 1.0 / n_points;
  for (int step = 0; step < 6; ++step) {
    double n_kept = 0;
    for (const Point& point : cloud.points) n_kept += std::min(point.weight / threshold, 1.0);
    threshold *= n_kept / n_points;
  }
  Cloud thinned{cloud.n_coordinates, cloud.n_draws, {}};
  for (const Point& point : cloud.points) {
    if (point.weight < threshold * rng.uniform()) continue;
    thinned.points.push_back({point.position, std::max(point.weight, threshold), point.draw});
  }
  return thinned;
}

std::vector<int> largest_components(const SketchView& sketch, const int max_count) {
  return largest_first(sketch.n_components, max_count,
                       [&](const int c) { return sketch.share[c]; });
}

std::vector<Centre> largest_positions(const SketchView& sketch, const int max_count) {
  std::vector<Centre> positions;
  for (const int c : largest_components(sketch, max_count))
    positions.emplace_back(sketch.position_of(c), sketch.position_of(c) + sketch.n_coordinates);
  return positions;
}

CentreTable::CentreTable(const std::vector<Centre>& centres)
    : n_coordinates_(count_of(centres[0])), distances_(round_up(count_of(centres))) {
  constexpr float kFar = 1e6;
  coordinates_.assign(n_coordinates_ * distances_.size(), kFar);
  for (std::size_t k = 0; k < centres.size(); ++k) {
    for (int i = 0; i < n_coordinates_; ++i)
      coordinates_[i * distances_.size() + k] = centres[k][i];
  }
}

const std::vector<float>& CentreTable::distances(const float* const position) {
  run_vectorised<distance_kernel>(position, n_coordinates_, coordinates_.data(),
                                  count_of(distances_), distances_.data());
  return distances_;
}

int CentreTable::nearest(const float* const position) {
  distances(position);
  return static_cast<int>(std::min_element(distances_.begin(), distances_.end()) -
                          distances_.begin());
}

void move_centres(const Cloud& cloud, const std::vector<int>& labels,
                  std::vector<Centre>& centres) {
  const std::size_t n = cloud.n_coordinates;
  std::vector<double> sums(centres.size() * n);
  std::vector<double> weights(centres.size());
  for (std::size_t p = 0; p < labels.size(); ++p) {
    const Point& point = cloud.points[p];
    weights[labels[p]] += point.weight;
    double* const sum = &sums[labels[p] * n];
    for (std::size_t i = 0; i < n; ++i) sum[i] += point.weight * point.position[i];
  }
  for (std::size_t k = 0; k < centres.size(); ++k) {
    for (std::size_t i = 0; weights[k] > 0 && i < n; ++i)
      centres[k][i] = static_cast<float>(sums[k * n + i] / weights[k]);
  }
}

double run_k_means(const Cloud& cloud, std::vector<Centre>& centres, const Job& job) {
  constexpr int kMaxSteps = 100;
  constexpr double kTolerance = 2e-5;
  std::vector<int> labels(cloud.points.size());
  double previous = kInfinity;
  for (int step = 0;; ++step) {
    job.checkpoint();
    CentreTable table(centres);
    double total = 0;
    for (std::size_t p = 0; p < labels.size(); ++p) {
      const std::vector<float>& distances = table.distances(cloud.points[p].position);
      const auto nearest =
          std::min_element(distances.begin(), distances.begin() + count_of(centres));
      labels[p] = static_cast<int>(nearest - distances.begin());
      total += cloud.points[p].weight * *nearest;
    }
    move_centres(cloud, labels, centres);
    if (step == kMaxSteps || !(total < previous * (1 - kTolerance))) return total;
    previous = total;
  }
}

void add_centres(const Cloud& cloud, const int n_centres, std::vector<Centre>& centres, Rng& rng) {
  constexpr int kCandidates = 3;
  constexpr float kFarthest = 1e3;
  const int n_points = count_of(cloud.points);
  std::vector<float> nearest(n_points, kFarthest);
  const auto approach = [&](const std::vector<Centre>& added) {
    CentreTable table(added);
    for (int p = 0; p < n_points; ++p) {
      const std::vector<float>& distances = table.distances(cloud.points[p].position);
      nearest[p] = std::min(nearest[p], *std::min_element(distances.begin(), distances.end()));
    }
  };
  if (!centres.empty()) approach(centres);

  std::vector<double> sums(n_points);
  while (count_of(centres) < n_centres) {
    for (int p = 0; p < n_points; ++p)
      sums[p] = (p > 0 ? sums[p - 1] : 0) + cloud.points[p].weight * nearest[p];
    std::vector<Centre> candidates(centres.empty() ? 1 : kCandidates);
    for (Centre& candidate : candidates)
      candidate = centre_at(cloud, rng.from_running_sums(sums.data(), n_points));
    CentreTable table(candidates);
    std::vector<double> totals(candidates.size());
    for (int p = 0; p < n_points; ++p) {
      const std::vector<float>& distances = table.distances(cloud.points[p].position);
      for (std::size_t k = 0; k < totals.size(); ++k)
        totals[k] += cloud.points[p].weight * std::min(nearest[p], distances[k]);
    }
    centres.push_back(candidates[std::min_element(totals.begin(), totals.end()) - totals.begin()]);
    approach({centres.back()});
  }
}

}  // namespace dppl::mixture
