#include "mixture/comparisons/component_draws.h"

#include <limits>
#include <numeric>

#include "mixture/model/partition_prior.h"
#include "mixture/posterior/chosen_weights.h"

namespace dppl::mixture {

ComponentDraws::ComponentDraws(const Posterior& posterior, const std::vector<int>& items,
                               const int draws_per_snapshot, const ExecutionContext& context)
    : n_items(count_of(items)), n_clusters(posterior.n_clusters) {
  for (int s = 0; s < count_of(posterior.snapshots); ++s) {
    for (int i = 0; i < draws_per_snapshot; ++i) {
      panel.push_back(posterior.snapshots[s].panel);
      cluster.insert(cluster.end(), posterior.clusters[s].begin(), posterior.clusters[s].end());
      cluster.push_back(n_clusters);
      first_point.push_back(count_of(cluster));
    }
  }
  share.resize(cluster.size());
  weights.resize(share.size() * n_items);
  std::vector<int> place(posterior.n_known, -1);
  for (int k = 0; k < n_items; ++k) place[items[k]] = k;

  context.for_each(count_of(posterior.snapshots), [&](const int s) {
    const Snapshot& snapshot = posterior.snapshots[s];
    const PartitionPrior prior{snapshot.alpha, posterior.max_components};
    std::vector<Component> components = snapshot.components();
    const double new_weight = prior.new_weight(count_of(components));
    components.emplace_back();
    // The shares have a stream of their own, and so are the same whichever items are asked for.
    Rng share_rng(~posterior.seed, s);
    Rng rng(posterior.seed, s);
    for (int c = 0; c < count_of(components); ++c) {
      const int size = components[c].size;
      ChosenWeights chosen(components[c], posterior.model, snapshot.beta, place, n_items);
      for (int draw = s * draws_per_snapshot; draw < (s + 1) * draws_per_snapshot; ++draw) {
        const std::size_t point = first_point[draw] + c;
        share[point] = share_rng.gamma(size > 0 ? prior.join_weight(size) : new_weight);
        const std::vector<double>& own = chosen.draw(rng);
        for (int k = 0; k < n_items; ++k) weights[k * share.size() + point] = own[k];
      }
    }
  });
}

Population::Population(const ComponentDraws& draws, const int cluster) {
  for (int d = 0; d < draws.n_draws(); ++d) {
    for (int p = draws.first_point[d]; p < draws.first_point[d + 1]; ++p) {
      if (draws.share[p] == 0 || (cluster >= 0 && draws.cluster[p] != cluster)) continue;
      point.push_back(p);
      share.push_back(draws.share[p]);
    }
    if (count_of(point) == first_member.back()) continue;
    const double total = std::accumulate(share.begin() + first_member.back(), share.end(), 0.0);
    for (int member = first_member.back(); member < count_of(share); ++member)
      share[member] /= total;
    draw.push_back(d);
    first_member.push_back(count_of(point));
  }
}

std::vector<double> cluster_draws(const ComponentDraws& draws) {
  const std::size_t n_draws = draws.n_draws();
  const std::size_t per_cluster = n_draws * (draws.n_items + 1);
  std::vector<double> result(per_cluster * draws.n_clusters);
  for (int d = 0; d < draws.n_draws(); ++d) {
    double total = 0;
    for (int p = draws.first_point[d]; p < draws.first_point[d + 1] - 1; ++p) {
      double* const own = &result[draws.cluster[p] * per_cluster + d];
      total += draws.share[p];
      own[0] += draws.share[p];
      for (int k = 0; k < draws.n_items; ++k)
        own[(k + 1) * n_draws] += draws.share[p] * draws.weights_of(k)[p];
    }
    for (int cluster = 0; cluster < draws.n_clusters; ++cluster) {
      double* const own = &result[cluster * per_cluster + d];
      const double scale = own[0] > 0 ? 1 / own[0] : std::numeric_limits<double>::quiet_NaN();
      for (int k = 0; k < draws.n_items; ++k) own[(k + 1) * n_draws] *= scale;
      own[0] /= total;
    }
  }
  return result;
}

}  // namespace dppl::mixture
