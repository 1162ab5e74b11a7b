#include "mixture/cluster.h"

#include <algorithm>
#include <cmath>

namespace dppl {

double Cluster::total_weight() const {
  double total = pool;
  for (const Cell& cell : cells) total += cell.weight;
  return total;
}

void Cluster::scale_weights(const double factor) {
  pool *= factor;
  for (Cell& cell : cells) cell.weight = floored(cell.weight * factor);
}

void draw_weights(Cluster& cluster, const Catalogue& catalogue, const double beta, Rng& rng) {
  for (Cell& cell : cluster.cells) {
    cell.weight = floored(rng.gamma(beta + cell.picks) / (cluster.unit + cell.exposure));
  }
  const double pooled = cluster.pooled_items(catalogue);
  cluster.pool =
      pooled > 0 ? floored(rng.gamma(pooled * beta) / (cluster.unit + cluster.pool_exposure)) : 0;
}

void set_mean_weights(Cluster& cluster, const Catalogue& catalogue, const double beta) {
  for (Cell& cell : cluster.cells)
    cell.weight = (beta + cell.picks) / (cluster.unit + cell.exposure);
  cluster.pool = cluster.pooled_items(catalogue) * beta / (cluster.unit + cluster.pool_exposure);
  cluster.scale_weights(1 / cluster.total_weight());
}

void redraw_total(Cluster& cluster, const Catalogue& catalogue, const double beta, Rng& rng) {
  cluster.scale_weights(1 / cluster.total_weight());
  cluster.unit = floored(rng.gamma(catalogue.n_items * beta));
}

Cluster draw_lone_cluster(const List list, const Catalogue& catalogue, const double beta,
                          Rng& rng) {
  Cluster cluster;
  cluster.size = 1;
  const double rivals = catalogue.rivals(list);
  // A subset says nothing about how much of the whole mass its items hold.
  auto [stick, outside] = beta_shares(rivals * beta, (catalogue.n_items - rivals) * beta, rng);
  cluster.cells.reserve(list.size);
  for (int k = 0; k < list.size; ++k) {
    const auto [taken, left] = beta_shares(beta + 1, (rivals - k - 1) * beta, rng);
    const int picks = k < catalogue.stages(list) ? 1 : 0;
    cluster.cells.push_back({list.item[k], picks, 0, floored(stick * taken)});
    stick *= left;
  }
  cluster.pool = stick + outside;
  redraw_total(cluster, catalogue, beta, rng);
  return cluster;
}

void split_pool(Cluster& cluster, const int n_items, const Catalogue& catalogue, const double beta,
                Rng& rng) {
  std::vector<char> has_cell(n_items);
  for (const Cell& cell : cluster.cells) {
    if (cell.item < n_items) has_cell[cell.item] = 1;
  }
  const int first_new = count_of(cluster.cells);
  for (int item = 0; item < n_items; ++item) {
    if (has_cell[item] == 0) cluster.cells.push_back({item, 0, cluster.pool_exposure, 0});
  }
  const int n_new = count_of(cluster.cells) - first_new;
  if (n_new == 0) return;

  // Tiny shapes underflow, so the gammas are drawn as logarithms. The last is the pool's.
  std::vector<double> shares(n_new + 1);
  for (int k = 0; k < n_new; ++k) shares[k] = rng.log_gamma(beta);
  const double still_pooled = cluster.pooled_items(catalogue);
  shares.back() = still_pooled > 0 ? rng.log_gamma(still_pooled * beta) : -kInfinity;
  const double highest = *std::max_element(shares.begin(), shares.end());
  const double log_least = std::log(kLeastWeight);
  double total = 0;
  for (double& share : shares) {
    share = share - highest < log_least ? 0 : std::exp(share - highest);
    total += share;
  }
  for (int k = 0; k < n_new; ++k) {
    cluster.cells[first_new + k].weight = floored(cluster.pool * shares[k] / total);
  }
  cluster.pool *= shares.back() / total;
}

}  // namespace dppl
