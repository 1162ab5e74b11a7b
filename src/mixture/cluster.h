#pragma once

#include <vector>

#include "common/lists.h"
#include "common/random/rng.h"
#include "mixture/model.h"

namespace dppl {

// One item in one cluster.
struct Cell {
  int item = 0;
  int picks = 0;        // Users who chose it, which a subset's last item was not.
  double exposure = 0;  // The total latent time during which it could have been chosen.
  double weight = 0;
};

// Every item that a member lists has a cell. Items without one share the pool's mass.
//
// Weights are kept near a total of 1. The model's Gamma(beta, 1) weights are `unit` times these,
// so given the times a cell's weight is Gamma(beta + picks, unit + exposure).
struct Cluster {
  int size = 0;
  double unit = 1;
  double pool = 0;
  double pool_exposure = 0;   // The members' total time; 0 for subsets.
  double least_exposure = 0;  // The members' first stages, which expose every item; 0 for subsets.
  std::vector<Cell> cells;

  double pooled_items(const Catalogue& catalogue) const {
    return catalogue.n_items - count_of(cells);
  }
  // An equal share of the pool.
  double pooled_weight(const Catalogue& catalogue) const {
    const double n = pooled_items(catalogue);
    return floored(n > 0 ? pool / n : 0);
  }
  // A flag for each item below `n_items`.
  std::vector<char> has_cells(int n_items) const;
  double total_weight() const;
  void scale_weights(double factor);
};

// Weights given picks and exposures: independent gammas.
void draw_weights(Cluster& cluster, const Catalogue& catalogue, double beta, Rng& rng);

// The means of those gammas, scaled to a total of 1.
void set_mean_weights(Cluster& cluster, const Catalogue& catalogue, double beta);

// Rescales the weights to a total of 1. The total is not identified, so it is drawn from its
// prior, Gamma(M beta, 1). The exposures go out of date.
void redraw_total(Cluster& cluster, const Catalogue& catalogue, double beta, Rng& rng);

// Algorithm 2 of the paper: a cluster given its one list, by stick breaking. Cell k is item k.
Cluster draw_lone_cluster(List list, const Catalogue& catalogue, double beta, Rng& rng);

// Dirichlet(beta) shares of a cluster's pool, for the items below `n_items` that have no cell.
struct PoolShares {
  std::vector<Cell> cells;
  double rest = 0;  // What stays pooled.
};
PoolShares draw_pool_shares(const Cluster& cluster, int n_items, const Catalogue& catalogue,
                            double beta, Rng& rng);

// Makes such shares cells of the cluster.
void split_pool(Cluster& cluster, int n_items, const Catalogue& catalogue, double beta, Rng& rng);

}  // namespace dppl
