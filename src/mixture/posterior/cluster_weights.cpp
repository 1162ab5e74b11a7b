#include "mixture/posterior/cluster_weights.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "common/parallel/parallel_for.h"

namespace dppl::mixture {
namespace {

// The components of one snapshot that are matched to one cluster, with mean weights.
struct Match {
  double beta;
  double n_users;
  std::vector<Component> components;
};

std::vector<std::vector<Match>> matches_by_cluster(const Posterior& posterior, const Job& job) {
  std::vector<std::vector<Match>> by_cluster(posterior.n_clusters);
  for (int s = 0; s < count_of(posterior.snapshots); ++s) {
    job.checkpoint();
    std::vector<Match> matches(posterior.n_clusters, {posterior.snapshots[s].beta, 0, {}});
    std::vector<Component> components = posterior.components(s, false);
    for (int c = 0; c < count_of(components); ++c) {
      Match& match = matches[posterior.clusters[s][c]];
      match.n_users += components[c].size;
      match.components.push_back(std::move(components[c]));
    }
    for (int cluster = 0; cluster < posterior.n_clusters; ++cluster) {
      if (matches[cluster].n_users > 0) by_cluster[cluster].push_back(std::move(matches[cluster]));
    }
  }
  return by_cluster;
}

// A weighted average of components' weights, in time that follows their cells.
class Average {
 public:
  Average(const PlackettLuce& model, const int n_items)
      : model_(model), excess_(n_items), has_cell_(n_items) {}

  void add(const Component& component, const double importance) {
    const double pooled = component.pooled_weight(model_);
    total_ += importance;
    pooled_ += importance * pooled;
    for (const Cell& cell : component.cells) {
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
  PlackettLuce model_;
  std::vector<double> excess_;
  std::vector<char> has_cell_;
  std::vector<int> listed_;
  double pooled_ = 0;
  double total_ = 0;
};

// Adds draws of the chosen items' weights in one component, times `share`, to a row of `draws`
// each. The other items enter only through their total, drawn as a gamma with its mean and
// variance.
void add_draws(const Component& component, const PlackettLuce& model, const double beta,
               const double share, const std::vector<int>& place, const int n_chosen,
               const int n_draws, double* const draws, const std::size_t stride, Rng& rng) {
  const double pool_scale = 1 / (component.prior_rate + component.pool_exposure);
  std::vector<double> shapes(n_chosen, beta);
  std::vector<double> scales(n_chosen, pool_scale);
  double n_pooled = model.n_items - n_chosen;
  double mean = 0;
  double variance = 0;
  for (const Cell& cell : component.cells) {
    const double scale = 1 / (component.prior_rate + cell.exposure);
    if (place[cell.item] >= 0) {
      shapes[place[cell.item]] += cell.count;
      scales[place[cell.item]] = scale;
    } else {
      mean += (beta + cell.count) * scale;
      variance += (beta + cell.count) * scale * scale;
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

void set_intervals(std::vector<WeightRow>& rows, const std::vector<Match>& matches,
                   const PlackettLuce& model, const double level, std::vector<int>& place, Rng& rng,
                   const Job& job) {
  const int per_match = (Options::kIntervalDraws - 1) / count_of(matches) + 1;
  const std::size_t n_draws = matches.size() * per_match;
  std::vector<double> draws(rows.size() * n_draws);
  for (int k = 0; k < count_of(rows); ++k) place[rows[k].item] = k;
  for (std::size_t m = 0; m < matches.size(); ++m) {
    for (const Component& component : matches[m].components) {
      job.checkpoint();
      add_draws(component, model, matches[m].beta, component.size / matches[m].n_users, place,
                count_of(rows), per_match, draws.data() + m * per_match, n_draws, rng);
    }
  }
  for (std::size_t k = 0; k < rows.size(); ++k) {
    place[rows[k].item] = -1;
    rows[k].interval = central_interval(&draws[k * n_draws], n_draws, level);
  }
}

}  // namespace

std::vector<WeightRow> cluster_weights(const Posterior& posterior, const int n,
                                       const bool distinctive, const double level,
                                       const int threads, const Job& job) {
  const std::vector<std::vector<Match>> by_cluster = matches_by_cluster(posterior, job);
  Average overall(posterior.model, posterior.n_known);
  std::vector<Average> averages(threads, overall);
  for (const std::vector<Match>& matches : by_cluster) {
    for (const Match& match : matches) {
      for (const Component& component : match.components) overall.add(component, component.size);
    }
  }
  std::vector<int> all_items(posterior.n_known <= n ? posterior.n_known : 0);
  std::iota(all_items.begin(), all_items.end(), 0);

  std::vector<std::vector<int>> places(threads, std::vector<int>(posterior.n_known, -1));
  std::vector<std::vector<WeightRow>> rows(posterior.n_clusters);
  parallel_for(posterior.n_clusters, threads, [&](const int cluster, const int worker) {
    if (by_cluster[cluster].empty()) return;
    Average& average = averages[worker];
    average.clear();
    for (const Match& match : by_cluster[cluster]) {
      for (const Component& component : match.components)
        average.add(component, component.size / match.n_users);
    }
    TopN top(n);
    for (const int item : all_items.empty() ? average.listed() : all_items) {
      top.offer(
          {item, average[item] * (distinctive ? std::log(average[item] / overall[item]) : 1)});
    }
    for (const Scored& chosen : std::move(top).sorted()) {
      rows[cluster].push_back(
          {cluster, chosen.item, average[chosen.item], overall[chosen.item], {}});
    }
    Rng rng(~posterior.seed, cluster);
    set_intervals(rows[cluster], by_cluster[cluster], posterior.model, level, places[worker], rng,
                  job);
  });

  std::vector<WeightRow> all_rows;
  for (const std::vector<WeightRow>& part : rows)
    all_rows.insert(all_rows.end(), part.begin(), part.end());
  return all_rows;
}

}  // namespace dppl::mixture
