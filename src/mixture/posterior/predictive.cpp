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
    const Snapshot& snapshot = posterior.snapshots[s];
    const PartitionPrior prior{snapshot.alpha, posterior.max_components};
    const double total_prior_weight =
        std::accumulate(snapshot.size.begin(), snapshot.size.end(), prior.alpha);
    const std::vector<Component> occupied = posterior.components(s, drawn);
    for (int c = 0; c < count_of(occupied); ++c) {
      job.checkpoint();
      components[first_component[s] + c] = make_component(
          occupied[c], posterior.model, prior.join_weight(occupied[c].size) / total_prior_weight,
          posterior.clusters[s][c]);
    }
    components[first_component[s + 1] - 1] = {
        prior.new_weight(count_of(occupied)) / total_prior_weight,
        posterior.n_clusters,
        1 / n_items,
        {}};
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
