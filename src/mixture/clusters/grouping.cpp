#include "mixture/clusters/grouping.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "common/top_n.h"
#include "mixture/clusters/distinct_groups.h"
#include "mixture/clusters/k_means_path.h"
#include "mixture/clusters/matching.h"
#include "mixture/options.h"

namespace dppl::mixture {
namespace {

Grouping ordered_by_share(const std::vector<SketchView>& sketches, Grouping grouping) {
  std::vector<double> totals(grouping.n_clusters);
  for (std::size_t draw = 0; draw < sketches.size(); ++draw) {
    for (int c = 0; c < sketches[draw].n_components; ++c)
      totals[grouping.cluster_of[draw][c]] += floored(sketches[draw].share[c]);
  }
  const std::vector<int> order =
      largest_first(count_of(totals), count_of(totals), [&](const int k) { return totals[k]; });
  std::vector<int> number(order.size());
  for (int k = 0; k < count_of(order); ++k) number[order[k]] = k;
  for (std::vector<int>& clusters : grouping.cluster_of) {
    for (int& cluster : clusters) cluster = number[cluster];
  }
  grouping.n_clusters -= static_cast<int>(std::count(totals.begin(), totals.end(), 0));
  return grouping;
}

// With `is_one_to_one`, each of a draw's largest components gets a centre of its own.
Grouping assign(const std::vector<SketchView>& sketches, const std::vector<Centre>& centres,
                const bool is_one_to_one, const ExecutionContext& context) {
  Grouping grouping{count_of(centres), std::vector<std::vector<int>>(sketches.size())};
  context.for_each(
      count_of(sketches), [&] { return CentreTable(centres); },
      [&](const int draw, CentreTable& table) {
        const SketchView& sketch = sketches[draw];
        std::vector<int>& clusters = grouping.cluster_of[draw];
        for (int c = 0; c < sketch.n_components; ++c)
          clusters.push_back(table.nearest(sketch.position_of(c)));
        if (!is_one_to_one) return;
        const std::vector<int> largest = largest_components(sketch, count_of(centres));
        std::vector<std::vector<double>> cost;
        for (const int c : largest) {
          const std::vector<float>& distances = table.distances(sketch.position_of(c));
          for (double& value :
               cost.emplace_back(distances.begin(), distances.begin() + count_of(centres)))
            value *= sketch.share[c];
        }
        const std::vector<int> matched = match_rows(cost);
        for (std::size_t i = 0; i < largest.size(); ++i) clusters[largest[i]] = matched[i];
      });
  return grouping;
}

// Above 1 if some cluster comes and goes between draws, or if some chain hardly has it.
double instability(const std::vector<SketchView>& sketches, const int n_chains,
                   const Grouping& grouping) {
  const std::vector<double> shares = cluster_shares(sketches, grouping);
  const int n_draws = count_of(sketches);
  double largest = 0;
  for (const double* own = shares.data(); own != shares.data() + shares.size(); own += n_draws) {
    std::vector<double> by_chain(n_chains);
    for (int draw = 0; draw < n_draws; ++draw) by_chain[draw / (n_draws / n_chains)] += own[draw];
    const double mean = std::accumulate(by_chain.begin(), by_chain.end(), 0.0) / n_chains;
    const double lowest = *std::min_element(by_chain.begin(), by_chain.end());
    largest = std::max({largest, relative_spread(own, n_draws) / Options::kMaxShareSpread,
                        Options::kMinChainShare * mean / floored(lowest)});
  }
  return largest;
}

// The sharpest elbow among the numbers whose clusters are all there in nearly every draw.
Grouping choose_number(const std::vector<SketchView>& sketches, const int n_chains,
                       KMeansPath& path, const ExecutionContext& context) {
  const std::vector<int> candidates = path.candidates();
  bool is_clear = true;
  for (auto k = candidates.begin();; ++k) {
    Grouping grouping = assign(sketches, path.centres(*k), false, context);
    const bool is_distinct = *k == path.n_distinct();
    const double excess = is_distinct ? -1 : instability(sketches, n_chains, grouping) - 1;
    is_clear &= std::abs(excess) > Options::kSpreadMargin;
    if (excess > 0) continue;
    grouping.is_clear = is_clear && std::all_of(k + 1, candidates.end(), [&](const int other) {
                          return path.is_clearly_sharper(*k, other);
                        });
    return grouping;
  }
}

}  // namespace

Grouping group_components(const std::vector<SketchView>& sketches, const int n_chains,
                          const double n_users, const int n_clusters,
                          const ExecutionContext& context) {
  KMeansPath path(sketches, find_distinct_groups(sketches, n_users, context.job), context);
  return ordered_by_share(sketches, n_clusters > 0
                                        ? assign(sketches, path.centres(n_clusters), false, context)
                                        : choose_number(sketches, n_chains, path, context));
}

Grouping match_components(const std::vector<SketchView>& sketches,
                          const ExecutionContext& context) {
  std::map<int, std::vector<SketchView>> by_number;
  for (const SketchView& sketch : sketches) by_number[sketch.n_components].push_back(sketch);
  const std::vector<SketchView>& typical =
      std::max_element(by_number.begin(), by_number.end(), [](const auto& a, const auto& b) {
        return a.second.size() < b.second.size();
      })->second;
  const SketchView& last = typical.back();
  std::vector<Centre> centres = largest_positions(last, last.n_components);

  const Cloud cloud = pool_draws(typical, count_of(typical));
  std::vector<int> labels;
  for (int step = 0; step < Options::kMatchingSteps; ++step) {
    const std::vector<int> before = std::exchange(labels, {});
    for (const std::vector<int>& some : assign(typical, centres, true, context).cluster_of)
      labels.insert(labels.end(), some.begin(), some.end());
    if (labels == before) break;
    move_centres(cloud, labels, centres);
  }
  return ordered_by_share(sketches, assign(sketches, centres, true, context));
}

std::vector<double> cluster_shares(const std::vector<SketchView>& sketches,
                                   const Grouping& grouping) {
  std::vector<double> shares(sketches.size() * grouping.n_clusters);
  for (std::size_t draw = 0; draw < sketches.size(); ++draw) {
    const SketchView& sketch = sketches[draw];
    const double total = std::accumulate(sketch.share, sketch.share + sketch.n_components, 0.0);
    for (int c = 0; c < sketch.n_components; ++c)
      shares[grouping.cluster_of[draw][c] * sketches.size() + draw] += sketch.share[c];
    for (std::size_t cell = draw; cell < shares.size(); cell += sketches.size())
      shares[cell] /= total;
  }
  return shares;
}

}  // namespace dppl::mixture
