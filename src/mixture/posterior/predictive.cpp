#include "mixture/posterior/predictive.h"

#include <algorithm>
#include <numeric>

#include "common/parallel/parallel_for.h"
#include "mixture/model/partition_prior.h"

namespace dppl::mixture {
namespace {

PredictiveComponent make_component(const Component& source, const PlackettLuce& model,
                                   const double share, const int cluster) {
  PredictiveComponent component{share, cluster, source.pooled_weight(model), {}};
  component.cells.reserve(source.cells.size());
  for (const Cell& cell : source.cells) component.cells.push_back({cell.item, cell.weight});
  std::stable_sort(component.cells.begin(), component.cells.end(),
                   [](const Scored& a, const Scored& b) { return a.score > b.score; });
  return component;
}

}  // namespace

std::vector<double> Posterior::component_shares(const int snapshot) const {
  const std::vector<int>& sizes = snapshots[snapshot].size;
  const PartitionPrior prior{snapshots[snapshot].alpha, max_components};
  const double total = std::accumulate(sizes.begin(), sizes.end(), prior.alpha);
  std::vector<double> shares(sizes.size() + 1, prior.new_weight(count_of(sizes)) / total);
  std::transform(sizes.begin(), sizes.end(), shares.begin(),
                 [&](const int size) { return prior.join_weight(size) / total; });
  return shares;
}

std::vector<double> Posterior::cluster_shares(const int snapshot) const {
  const std::vector<double> by_component = component_shares(snapshot);
  std::vector<double> shares(n_clusters + 1);
  for (int c = 0; c < count_of(clusters[snapshot]); ++c)
    shares[clusters[snapshot][c]] += by_component[c];
  shares.back() = by_component.back();
  return shares;
}

std::vector<Component> Posterior::components(const int snapshot, const bool drawn) const {
  const double beta = snapshots[snapshot].beta;
  std::vector<Component> result = snapshots[snapshot].components();
  Rng rng(seed, snapshot);
  for (Component& component : result) {
    if (!drawn) {
      set_mean_weights(component, model, beta);
      continue;
    }
    draw_weights(component, model, beta, rng);
    if (is_small()) split_pool(component, static_cast<int>(model.n_items), model, beta, rng);
    component.scale_weights(1 / component.total_weight());
  }
  return result;
}

Predictive::Predictive(const Posterior& posterior, const bool drawn, const int threads,
                       const Job& job)
    : n_items(posterior.model.n_items), first_component{0} {
  for (const Snapshot& snapshot : posterior.snapshots) {
    first_component.push_back(first_component.back() + count_of(snapshot.size) + 1);
  }
  components.resize(first_component.back());
  parallel_for(n_snapshots(), threads, [&](const int s, int /*worker*/) {
    const std::vector<double> shares = posterior.component_shares(s);
    const std::vector<Component> occupied = posterior.components(s, drawn);
    for (int c = 0; c < count_of(occupied); ++c) {
      job.checkpoint();
      components[first_component[s] + c] =
          make_component(occupied[c], posterior.model, shares[c], posterior.clusters[s][c]);
    }
    components[first_component[s + 1] - 1] = {shares.back(), posterior.n_clusters, 1 / n_items, {}};
  });

  rows_.reset(std::max(posterior.n_known, Options::kSmallCatalogue) + 1);
  for (const PredictiveComponent& component : components) {
    for (const Scored& cell : component.cells) rows_.expect(cell.item);
  }
  rows_.allocate();
  for (int g = 0; g < count_of(components); ++g) {
    job.checkpoint();
    for (const Scored& cell : components[g].cells) rows_.push(cell.item, {g, cell.score});
  }
}

}  // namespace dppl::mixture
