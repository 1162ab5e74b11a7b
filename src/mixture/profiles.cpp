#include "mixture/profiles.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "common/parallel/parallel_for.h"

namespace dppl {
namespace {

// The clusters of one snapshot that are matched to one group, with mean weights.
struct Match {
  double beta;
  double n_users;
  std::vector<Cluster> clusters;
};

std::vector<std::vector<Match>> matches_by_group(const Posterior& posterior, const Job& job) {
  std::vector<std::vector<Match>> by_group(posterior.n_groups);
  for (int s = 0; s < count_of(posterior.snapshots); ++s) {
    job.checkpoint();
    std::vector<Match> matches(posterior.n_groups, {posterior.snapshots[s].beta, 0, {}});
    std::vector<Cluster> clusters = posterior.clusters(s, false);
    for (int c = 0; c < count_of(clusters); ++c) {
      Match& match = matches[posterior.groups[s][c]];
      match.n_users += clusters[c].size;
      match.clusters.push_back(std::move(clusters[c]));
    }
    for (int group = 0; group < posterior.n_groups; ++group) {
      if (matches[group].n_users > 0) by_group[group].push_back(std::move(matches[group]));
    }
  }
  return by_group;
}

// A weighted average of clusters' weights, in time that follows their cells.
class Average {
 public:
  Average(const Catalogue& catalogue, const int n_items)
      : catalogue_(catalogue), excess_(n_items), has_cell_(n_items) {}

  void add(const Cluster& cluster, const double importance) {
    const double pooled = cluster.pooled_weight(catalogue_);
    total_ += importance;
    pooled_ += importance * pooled;
    for (const Cell& cell : cluster.cells) {
      if (std::exchange(has_cell_[cell.item], 1) == 0) listed_.push_back(cell.item);
      excess_[cell.item] += importance * (cell.weight - pooled);
    }
  }

  void clear() {
    for (const int item : listed_) {
      excess_[item] = 0;
      has_cell_[item] = 0;
    }
    listed_.clear();
    total_ = pooled_ = 0;
  }

  double operator[](const int item) const { return floored((pooled_ + excess_[item]) / total_); }
  const std::vector<int>& listed() const { return listed_; }

 private:
  Catalogue catalogue_;
  std::vector<double> excess_;
  std::vector<char> has_cell_;
  std::vector<int> listed_;
  double pooled_ = 0;
  double total_ = 0;
};

// Adds draws of the chosen items' weights in one cluster, times `share`, to a row of `draws` each.
// The other items enter only through their total, drawn as a gamma with its mean and variance.
void add_draws(const Cluster& cluster, const Catalogue& catalogue, const double beta,
               const double share, const std::vector<int>& place, const int n_chosen,
               const int n_draws, double* const draws, const std::size_t stride, Rng& rng) {
  const double pool_scale = 1 / (cluster.unit + cluster.pool_exposure);
  std::vector<double> shapes(n_chosen, beta);
  std::vector<double> scales(n_chosen, pool_scale);
  double n_pooled = catalogue.n_items - n_chosen;
  double mean = 0;
  double variance = 0;
  for (const Cell& cell : cluster.cells) {
    const double scale = 1 / (cluster.unit + cell.exposure);
    if (place[cell.item] >= 0) {
      shapes[place[cell.item]] += cell.picks;
      scales[place[cell.item]] = scale;
    } else {
      mean += (beta + cell.picks) * scale;
      variance += (beta + cell.picks) * scale * scale;
      n_pooled -= 1;
    }
  }
  mean += n_pooled * beta * pool_scale;
  variance += n_pooled * beta * pool_scale * pool_scale;

  std::vector<double> weights(n_chosen);
  for (int draw = 0; draw < n_draws; ++draw) {
    double total = variance > 0 ? rng.gamma(mean * mean / variance) * variance / mean : mean;
    for (int k = 0; k < n_chosen; ++k)
      total += weights[k] = floored(rng.gamma(shapes[k]) * scales[k]);
    for (int k = 0; k < n_chosen; ++k) draws[k * stride + draw] += share * weights[k] / total;
  }
}

void set_intervals(std::vector<ProfileRow>& rows, const std::vector<Match>& matches,
                   const Catalogue& catalogue, const double level, std::vector<int>& place,
                   Rng& rng, const Job& job) {
  constexpr int kDraws = 500;
  const int per_match = (kDraws - 1) / count_of(matches) + 1;
  const std::size_t n_draws = matches.size() * per_match;
  std::vector<double> draws(rows.size() * n_draws);
  for (int k = 0; k < count_of(rows); ++k) place[rows[k].item] = k;
  for (std::size_t m = 0; m < matches.size(); ++m) {
    for (const Cluster& cluster : matches[m].clusters) {
      job.checkpoint();
      add_draws(cluster, catalogue, matches[m].beta, cluster.size / matches[m].n_users, place,
                count_of(rows), per_match, draws.data() + m * per_match, n_draws, rng);
    }
  }
  for (std::size_t k = 0; k < rows.size(); ++k) {
    place[rows[k].item] = -1;
    rows[k].interval = central_interval(&draws[k * n_draws], n_draws, level);
  }
}

}  // namespace

std::vector<ProfileRow> group_profiles(const Posterior& posterior, const int n,
                                       const bool distinctive, const double level,
                                       const int threads, const Job& job) {
  const std::vector<std::vector<Match>> by_group = matches_by_group(posterior, job);
  Average overall(posterior.catalogue, posterior.n_known);
  std::vector<Average> averages(threads, overall);
  for (const std::vector<Match>& matches : by_group) {
    for (const Match& match : matches) {
      for (const Cluster& cluster : match.clusters) overall.add(cluster, cluster.size);
    }
  }
  std::vector<int> all_items(posterior.n_known <= n ? posterior.n_known : 0);
  std::iota(all_items.begin(), all_items.end(), 0);

  std::vector<std::vector<int>> places(threads, std::vector<int>(posterior.n_known, -1));
  std::vector<std::vector<ProfileRow>> rows(posterior.n_groups);
  parallel_for(posterior.n_groups, threads, [&](const int group, const int worker) {
    if (by_group[group].empty()) return;
    Average& average = averages[worker];
    average.clear();
    for (const Match& match : by_group[group]) {
      for (const Cluster& cluster : match.clusters)
        average.add(cluster, cluster.size / match.n_users);
    }
    TopN top(n);
    for (const int item : all_items.empty() ? average.listed() : all_items) {
      top.offer(
          {item, average[item] * (distinctive ? std::log(average[item] / overall[item]) : 1)});
    }
    for (const Scored& chosen : std::move(top).sorted()) {
      rows[group].push_back({group, chosen.item, average[chosen.item], overall[chosen.item], {}});
    }
    Rng rng(~posterior.seed, group);
    set_intervals(rows[group], by_group[group], posterior.catalogue, level, places[worker], rng,
                  job);
  });

  std::vector<ProfileRow> all_rows;
  for (const std::vector<ProfileRow>& part : rows)
    all_rows.insert(all_rows.end(), part.begin(), part.end());
  return all_rows;
}

}  // namespace dppl
