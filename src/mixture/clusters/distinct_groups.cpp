#include "mixture/clusters/distinct_groups.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "common/lists.h"
#include "common/simd/vector_math.h"
#include "mixture/options.h"

namespace dppl::mixture {
namespace {

// What the points nearest to one centre are like.
struct Group {
  double share = 0;
  bool is_present = false;
  bool is_one_component = false;
  std::vector<double> variance;  // Along the line to each other centre.
};

struct Merge {
  double separation;
  int first;
  int second;
};

class Groups {
 public:
  Groups(const Cloud& cloud, std::vector<Centre>& centres, const double n_users)
      : groups_(centres.size()) {
    CentreTable start(centres);
    std::vector<int> labels;
    for (const Point& point : cloud.points) labels.push_back(start.nearest(point.position));
    move_centres(cloud, labels, centres);
    describe_shares(cloud, labels, n_users);
    describe_spread(cloud, labels, centres);
  }

  double share(const int k) const { return groups_[k].share; }
  bool is_present(const int k) const { return groups_[k].is_present; }

  // For each group that does not stand alone, the one that it belongs with. Closest first.
  std::vector<Merge> merges() const {
    std::vector<Merge> found;
    for (int a = 0; a < count_of(groups_); ++a) {
      Merge closest{kInfinity, a, a};
      for (int b = 0; b < count_of(groups_); ++b) {
        if (b == a || (is_present(a) && !is_present(b))) continue;
        // An absent group goes to its nearest, and before any two present ones are compared.
        const double value = is_present(a) ? separation(a, b) : -1 / (1 + squared_distance_[a][b]);
        if (value < closest.separation) closest = {value, a, b};
      }
      if (closest.separation < 1) found.push_back(closest);
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const Merge& a, const Merge& b) { return a.separation < b.separation; });
    return found;
  }

 private:
  void describe_shares(const Cloud& cloud, const std::vector<int>& labels, const double n_users) {
    std::vector<double> shares(groups_.size() * cloud.n_draws);
    std::vector<double> largest(shares.size());
    for (std::size_t p = 0; p < labels.size(); ++p) {
      const std::size_t cell =
          static_cast<std::size_t>(labels[p]) * cloud.n_draws + cloud.points[p].draw;
      shares[cell] += cloud.points[p].weight;
      largest[cell] = std::max(largest[cell], cloud.points[p].weight);
    }
    for (std::size_t k = 0; k < groups_.size(); ++k) {
      const auto sum = [&](const std::vector<double>& values) {
        return std::accumulate(&values[k * cloud.n_draws],
                               &values[k * cloud.n_draws] + cloud.n_draws, 0.0);
      };
      Group& group = groups_[k];
      group.share = sum(shares);
      group.is_one_component = sum(largest) >= Options::kMinPurity * group.share;
      group.is_present =
          group.share * n_users >= Options::kMinClusterUsers &&
          relative_spread(&shares[k * cloud.n_draws], cloud.n_draws) <= Options::kMaxShareSpread;
    }
  }

  void describe_spread(const Cloud& cloud, const std::vector<int>& labels,
                       const std::vector<Centre>& centres) {
    CentreTable table(centres);
    for (const Centre& centre : centres)
      squared_distance_.push_back(table.distances(centre.data()));
    for (Group& group : groups_) group.variance.resize(groups_.size());
    for (std::size_t p = 0; p < labels.size(); ++p) {
      const int a = labels[p];
      if (!is_present(a)) continue;
      const std::vector<float>& distances = table.distances(cloud.points[p].position);
      for (std::size_t b = 0; b < groups_.size(); ++b) {
        // By the law of cosines: twice the point's offset along the line, times the line's length.
        const double product = distances[a] + squared_distance_[a][b] - distances[b];
        groups_[a].variance[b] += cloud.points[p].weight / share(a) * product * product /
                                  floored(4.0 * squared_distance_[a][b]);
      }
    }
  }

  // 1 where the two are just far enough apart.
  double separation(const int a, const int b) const {
    if (std::sqrt(squared_distance_[a][b]) < Options::kMinDistance) return 0;
    const bool are_components = groups_[a].is_one_component && groups_[b].is_one_component;
    return std::sqrt(squared_distance_[a][b] /
                     floored(groups_[a].variance[b] + groups_[b].variance[a])) /
           (are_components ? Options::kMinComponentSeparation : Options::kMinGroupSeparation);
  }

  std::vector<Group> groups_;
  std::vector<std::vector<float>> squared_distance_;
};

// Makes each merge whose groups have not yet changed. Returns whether there was any.
bool merge_groups(const Groups& groups, std::vector<Centre>& centres) {
  const std::vector<Merge> merges = groups.merges();
  std::vector<char> has_changed(centres.size());
  for (const auto& [separation, from, to] : merges) {
    if (has_changed[from] != 0 || centres[to].empty() ||
        (has_changed[to] != 0 && groups.is_present(from)))
      continue;
    const auto part =
        static_cast<float>(groups.share(from) / floored(groups.share(from) + groups.share(to)));
    for (std::size_t i = 0; i < centres[to].size(); ++i)
      centres[to][i] += part * (centres[from][i] - centres[to][i]);
    centres[from].clear();
    has_changed[from] = has_changed[to] = 1;
  }
  centres.erase(
      std::remove_if(centres.begin(), centres.end(), [](const Centre& x) { return x.empty(); }),
      centres.end());
  return !merges.empty();
}

}  // namespace

double relative_spread(const double* const shares, const int n_draws) {
  const double mean = std::accumulate(shares, shares + n_draws, 0.0) / n_draws;
  const double mean_square = std::inner_product(shares, shares + n_draws, shares, 0.0) / n_draws;
  return mean > 0 ? std::sqrt(std::max(mean_square / (mean * mean) - 1, 0.0)) : kInfinity;
}

// Starts from the last draw's largest components, and merges until all groups are distinct.
std::vector<Centre> find_distinct_groups(const std::vector<SketchView>& sketches,
                                         const double n_users, const Job& job) {
  const SketchView& last = sketches.back();
  std::vector<Centre> centres = largest_positions(last, Options::kMaxDistinctGroups);
  const double cost_per_draw =
      1.0 * last.n_components * round_up(count_of(centres)) * last.n_coordinates;
  const Cloud cloud = pool_draws(
      sketches, static_cast<int>(std::clamp(Options::kGroupingCost / cost_per_draw, 16.0, 400.0)));
  for (bool has_merged = true; has_merged;) {
    job.checkpoint();
    has_merged = merge_groups(Groups(cloud, centres, n_users), centres);
  }
  return centres;
}

}  // namespace dppl::mixture
