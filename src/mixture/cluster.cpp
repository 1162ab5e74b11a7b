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

std::vector<char> Cluster::has_cells(const int n_items) const {
  std::vector<char> has_cell(n_items);
  for (const Cell& cell : cells) {
    if (cell.item < n_items) has_cell[cell.item] = 1;
  }
  return has_cell;
}

PoolShares draw_pool_shares(const Cluster& cluster, const int n_items, const Catalogue& catalogue,
                            const double beta, Rng& rng) {
  PoolShares shares{{}, cluster.pool};
  const std::vector<char> has_cell = cluster.has_cells(n_items);
  for (int item = 0; item < n_items; ++item) {
    if (has_cell[item] == 0) shares.cells.push_back({item, 0, cluster.pool_exposure, 0});
  }
  if (shares.cells.empty()) return shares;

  // Tiny shapes underflow, so the gammas are drawn as logarithms: that of a Gamma(beta + 1), less
  // Exp(beta). The first part is left out where no value of it could lift a share off the floor.
  const double log_least = std::log(kLeastWeight);
  const double out_of_reach = log_least - std::log(2 * beta + 1000);
  const double still_pooled = cluster.pooled_items(catalogue) - count_of(shares.cells);
  const double log_rest = still_pooled > 0 ? rng.log_gamma(still_pooled * beta) : -kInfinity;
  double highest = log_rest;
  for (Cell& cell : shares.cells) {
    cell.weight = -rng.exponential() / beta;
    if (cell.weight - highest > out_of_reach) cell.weight += rng.log_gamma(beta + 1);
    highest = std::max(highest, cell.weight);
  }
  const auto relative = [&](const double log_share) {
    return log_share - highest < log_least ? 0 : std::exp(log_share - highest);
  };
  double total = relative(log_rest);
  for (Cell& cell : shares.cells) total += cell.weight = relative(cell.weight);
  for (Cell& cell : shares.cells) cell.weight = floored(cluster.pool * cell.weight / total);
  shares.rest *= relative(log_rest) / total;
  return shares;
}

void split_pool(Cluster& cluster, const int n_items, const Catalogue& catalogue, const double beta,
                Rng& rng) {
  const PoolShares shares = draw_pool_shares(cluster, n_items, catalogue, beta, rng);
  cluster.cells.insert(cluster.cells.end(), shares.cells.begin(), shares.cells.end());
  cluster.pool = shares.rest;
}

}  // namespace dppl
