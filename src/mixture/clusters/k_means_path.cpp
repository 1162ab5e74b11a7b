#include "mixture/clusters/k_means_path.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "common/top_n.h"
#include "mixture/options.h"

namespace dppl::mixture {

namespace {

bool are_apart(const std::vector<Centre>& centres) {
  CentreTable table(centres);
  const auto is_close = [](const float squared) {
    return std::sqrt(squared) < Options::kMinDistance;
  };
  return std::all_of(centres.begin(), centres.end(), [&](const Centre& centre) {
    const std::vector<float>& distances = table.distances(centre.data());
    return std::count_if(distances.begin(), distances.end(), is_close) == 1;
  });
}

}  // namespace

KMeansPath::KMeansPath(const std::vector<SketchView>& sketches, std::vector<Centre> distinct,
                       const ExecutionContext& context)
    : distinct_(std::move(distinct)), context_(context) {
  Rng rng(0);
  const int n_points =
      static_cast<int>(Options::kPooledCoordinates / (sketches[0].n_coordinates + 8.0));
  cloud_ = thin(pool_draws(sketches, count_of(sketches)), n_points, rng);
  sample_ = thin(cloud_, Options::kSampledPoints, rng);
}

const KMeansPath::Solution& KMeansPath::solve(const int n_clusters) {
  // The numbers that may be chosen are solved in order, since each starts from the one before.
  const bool is_chosen_from = n_clusters <= Options::kMaxChosenClusters + 1;
  const int first = is_chosen_from ? std::min(n_distinct(), n_clusters) : n_clusters;
  for (int k = first; k <= n_clusters; ++k) {
    if (solutions_.count(k) == 0)
      solutions_[k] = search(k, k > first ? &solutions_[k - 1] : nullptr);
  }
  return solutions_[n_clusters];
}

KMeansPath::Solution KMeansPath::search(const int n_clusters,
                                        const Solution* const one_fewer) const {
  Solution solution{distinct_};
  if (n_clusters != n_distinct()) {
    const bool keeps_groups = n_clusters > n_distinct() && n_distinct() > 1;
    std::vector<std::vector<Centre>> starts(Options::kKMeansStarts,
                                            keeps_groups ? distinct_ : std::vector<Centre>());
    if (one_fewer != nullptr) std::fill_n(starts.begin(), starts.size() / 3, one_fewer->centres);
    std::vector<double> totals(starts.size());
    context_.for_each(count_of(starts), [&](const int start) {
      Rng rng(n_clusters, start);
      add_centres(sample_, n_clusters, starts[start], rng);
      totals[start] = run_k_means(sample_, starts[start], context_.job);
    });

    // The sample cannot tell close optima apart, so the best few go on with all points.
    constexpr double kSameOptimum = 5e-4;
    std::vector<int> finalists;
    for (const int start : largest_first(count_of(starts), count_of(starts),
                                         [&](const int i) { return -totals[i]; })) {
      const bool is_new =
          finalists.empty() || totals[start] > totals[finalists.back()] * (1 + kSameOptimum);
      if (is_new && count_of(finalists) < Options::kKMeansFinalists) finalists.push_back(start);
    }
    context_.for_each(count_of(finalists), [&](const int i) {
      totals[finalists[i]] = run_k_means(cloud_, starts[finalists[i]], context_.job);
    });
    solution.centres =
        starts[*std::min_element(finalists.begin(), finalists.end(),
                                 [&](const int a, const int b) { return totals[a] < totals[b]; })];
  }

  CentreTable table(solution.centres);
  for (const Point& point : cloud_.points) {
    const std::vector<float>& distances = table.distances(point.position);
    solution.sum_of_squares.at(point.draw * kBatches / cloud_.n_draws) +=
        point.weight * *std::min_element(distances.begin(), distances.end());
  }
  return solution;
}

double KMeansPath::gain(const int n_clusters, const int left_out) {
  double total = 0;
  for (int batch = 0; batch < kBatches; ++batch) {
    if (batch != left_out)
      total += solve(n_clusters - 1).sum_of_squares.at(batch) -
               solve(n_clusters).sum_of_squares.at(batch);
  }
  return floored(total);
}

double KMeansPath::elbow(const int n_clusters, const int left_out) {
  return n_clusters == 1 ? 0 : gain(n_clusters, left_out) / gain(n_clusters + 1, left_out);
}

std::vector<int> KMeansPath::candidates() {
  std::vector<int> numbers{n_distinct()};
  for (int k = n_distinct() + 1; k <= Options::kMaxChosenClusters; ++k) {
    if (gain(k) < Options::kMinRelativeGain * gain(std::max(n_distinct(), 2))) break;
    if (are_apart(centres(k))) numbers.push_back(k);
  }
  std::stable_sort(numbers.begin(), numbers.end(),
                   [&](const int a, const int b) { return elbow(a) > elbow(b); });
  return numbers;
}

bool KMeansPath::is_clearly_sharper(const int first, const int second) {
  const double lead = elbow(first) - elbow(second);
  double variance = 0;
  for (int batch = 0; second > 1 && batch < kBatches; ++batch) {
    variance +=
        std::pow(elbow(first, batch) - elbow(second, batch) - lead, 2) * (kBatches - 1) / kBatches;
  }
  return lead >= Options::kClearLead * std::sqrt(variance);
}

}  // namespace dppl::mixture
