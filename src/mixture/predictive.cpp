#include "mixture/predictive.h"

#include <algorithm>
#include <numeric>

#include "common/parallel/parallel_for.h"

namespace dppl {
namespace {

Predictive::Component make_component(const Cluster& cluster, const Catalogue& catalogue,
                                     const double share, const int group) {
  Predictive::Component component{share, group, cluster.pooled_weight(catalogue), {}};
  component.cells.reserve(cluster.cells.size());
  for (const Cell& cell : cluster.cells) component.cells.push_back({cell.item, cell.weight});
  std::stable_sort(component.cells.begin(), component.cells.end(),
                   [](const Scored& a, const Scored& b) { return a.score > b.score; });
  return component;
}

}  // namespace

std::vector<Cluster> Posterior::clusters(const int snapshot, const bool drawn) const {
  const double beta = snapshots[snapshot].beta;
  std::vector<Cluster> result = snapshots[snapshot].clusters();
  Rng rng(seed, snapshot);
  for (Cluster& cluster : result) {
    if (!drawn) {
      set_mean_weights(cluster, catalogue, beta);
      continue;
    }
    draw_weights(cluster, catalogue, beta, rng);
    if (is_small()) split_pool(cluster, static_cast<int>(catalogue.n_items), catalogue, beta, rng);
    cluster.scale_weights(1 / cluster.total_weight());
  }
  return result;
}

Predictive::Predictive(const Posterior& posterior, const bool drawn, const int threads,
                       const Job& job)
    : n_items(posterior.catalogue.n_items), first_component{0} {
  for (const Snapshot& snapshot : posterior.snapshots) {
    first_component.push_back(first_component.back() + count_of(snapshot.size) + 1);
  }
  components.resize(first_component.back());
  parallel_for(n_snapshots(), threads, [&](const int s, int /*worker*/) {
    const Snapshot& snapshot = posterior.snapshots[s];
    const PartitionPrior prior{snapshot.alpha, posterior.most_clusters};
    const double all_pulls =
        std::accumulate(snapshot.size.begin(), snapshot.size.end(), prior.alpha);
    const std::vector<Cluster> clusters = posterior.clusters(s, drawn);
    for (int c = 0; c < count_of(clusters); ++c) {
      job.checkpoint();
      components[first_component[s] + c] =
          make_component(clusters[c], posterior.catalogue,
                         prior.join_weight(clusters[c].size) / all_pulls, posterior.groups[s][c]);
    }
    components[first_component[s + 1] - 1] = {
        prior.new_weight(count_of(clusters)) / all_pulls, posterior.n_groups, 1 / n_items, {}};
  });

  rows_.reset(std::max(posterior.n_known, Posterior::kSmallCatalogue) + 1);
  for (const Component& component : components) {
    for (const Scored& cell : component.cells) rows_.expect(cell.item);
  }
  rows_.allocate();
  for (int g = 0; g < count_of(components); ++g) {
    job.checkpoint();
    for (const Scored& cell : components[g].cells) rows_.push(cell.item, {g, cell.score});
  }
}

}  // namespace dppl
