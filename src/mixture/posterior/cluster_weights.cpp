#include "mixture/posterior/cluster_weights.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "common/parallel/parallel_for.h"
#include "mixture/posterior/chosen_weights.h"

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

// Draws of one cluster's weights of some items, item after item.
class ClusterDraws {
 public:
  ClusterDraws(const std::vector<Match>& matches, const std::vector<int>& items,
               const PlackettLuce& model, std::vector<int>& place, Rng& rng, const Job& job)
      : n_items_(count_of(items)) {
    const int per_match = (Options::kIntervalDraws - 1) / count_of(matches) + 1;
    n_draws_ = matches.size() * per_match;
    values_.resize(items.size() * n_draws_);
    for (int k = 0; k < n_items_; ++k) place[items[k]] = k;
    // The components' shares of the population are uncertain too.
    std::vector<double> total_share(n_draws_);
    for (std::size_t m = 0; m < matches.size(); ++m) {
      for (const Component& component : matches[m].components) {
        job.checkpoint();
        ChosenWeights chosen(component, model, matches[m].beta, place, n_items_);
        for (std::size_t draw = m * per_match; draw < (m + 1) * per_match; ++draw) {
          const double share = rng.gamma(component.size);
          total_share[draw] += share;
          const std::vector<double>& weights = chosen.draw(rng);
          for (int k = 0; k < n_items_; ++k) values_[k * n_draws_ + draw] += share * weights[k];
        }
      }
    }
    for (std::size_t i = 0; i < values_.size(); i += n_draws_) {
      for (std::size_t draw = 0; draw < n_draws_; ++draw) values_[i + draw] /= total_share[draw];
    }
    for (const int item : items) place[item] = -1;
  }

  // Each row is about the item at its own place.
  void set_weights(std::vector<WeightRow>& rows, const int reference, const double level) const {
    std::vector<double> own(n_draws_);
    for (std::size_t k = 0; k < rows.size(); ++k) {
      std::copy_n(&values_[k * n_draws_], n_draws_, own.begin());
      if (reference >= 0) {
        for (std::size_t draw = 0; draw < n_draws_; ++draw)
          own[draw] = std::log(own[draw] / values_[reference * n_draws_ + draw]);
        rows[k].weight = std::accumulate(own.begin(), own.end(), 0.0) / count_of(own);
      }
      rows[k].interval = central_interval(own.data(), n_draws_, level);
    }
  }

  // Replaces the weights with their ranks.
  void set_ranks(std::vector<WeightRow>& rows, const double level, const Job& job) {
    std::vector<std::pair<double, int>> order(n_items_);
    for (std::size_t draw = 0; draw < n_draws_; ++draw) {
      job.checkpoint();
      for (int k = 0; k < n_items_; ++k) order[k] = {-values_[k * n_draws_ + draw], k};
      std::sort(order.begin(), order.end());
      for (int rank = 0; rank < n_items_; ++rank)
        values_[order[rank].second * n_draws_ + draw] = rank + 1;
    }
    for (std::size_t k = 0; k < rows.size(); ++k)
      rows[k].ranks = central_interval(&values_[k * n_draws_], n_draws_, level);
  }

 private:
  int n_items_;
  std::size_t n_draws_ = 0;
  std::vector<double> values_;
};

// The rows' items, then those that they are ranked among, and the reference.
std::vector<int> items_to_draw(const std::vector<WeightRow>& rows,
                               const std::vector<int>& candidates, const Average& average,
                               const WeightRequest& request) {
  std::vector<int> items;
  std::unordered_set<int> taken;
  const auto take = [&](const int item) {
    if (taken.insert(item).second) items.push_back(item);
  };
  for (const WeightRow& row : rows) take(row.item);
  if (request.wants_ranks) {
    const auto weight_of = [&](const int i) { return average[candidates[i]]; };
    for (const int i :
         largest_first(count_of(candidates), std::max(request.n, Options::kRankedItems), weight_of))
      take(candidates[i]);
  }
  if (request.reference >= 0) take(request.reference);
  return items;
}

}  // namespace

std::vector<WeightRow> cluster_weights(const Posterior& posterior, const WeightRequest& request,
                                       const int threads, const Job& job) {
  const std::vector<std::vector<Match>> by_cluster = matches_by_cluster(posterior, job);
  Average overall(posterior.model, posterior.n_known);
  std::vector<Average> averages(threads, overall);
  for (const std::vector<Match>& matches : by_cluster) {
    for (const Match& match : matches) {
      for (const Component& component : match.components) overall.add(component, component.size);
    }
  }
  std::vector<int> all_items(
      posterior.n_known <= std::max(request.n, Options::kRankedItems) ? posterior.n_known : 0);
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
    const std::vector<int>& candidates = all_items.empty() ? average.listed() : all_items;
    TopN top(request.n);
    for (const int item : posterior.n_known <= request.n ? all_items : average.listed()) {
      top.offer({item, average[item] *
                           (request.distinctive ? std::log(average[item] / overall[item]) : 1)});
    }
    for (const Scored& chosen : std::move(top).sorted()) {
      rows[cluster].push_back({cluster,
                               chosen.item,
                               average[chosen.item],
                               average[chosen.item] / overall[chosen.item],
                               {},
                               {}});
    }
    const std::vector<int> items = items_to_draw(rows[cluster], candidates, average, request);
    const auto reference =
        static_cast<int>(std::find(items.begin(), items.end(), request.reference) - items.begin());
    Rng rng(~posterior.seed, cluster);
    ClusterDraws draws(by_cluster[cluster], items, posterior.model, places[worker], rng, job);
    draws.set_weights(rows[cluster], request.reference < 0 ? -1 : reference, request.level);
    if (request.wants_ranks) draws.set_ranks(rows[cluster], request.level, job);
  });

  std::vector<WeightRow> all_rows;
  for (const std::vector<WeightRow>& part : rows)
    all_rows.insert(all_rows.end(), part.begin(), part.end());
  return all_rows;
}

}  // namespace dppl::mixture
