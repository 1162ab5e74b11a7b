#pragma once

#include <vector>

#include "common/lists.h"
#include "common/random/rng.h"
#include "mixture/options.h"
#include "mixture/plackett_luce/model.h"

namespace dppl::mixture {

// One item in one component.
struct Cell {
  int item = 0;
  int count = 0;        // Users who chose it, which a subset's last item was not.
  double exposure = 0;  // The total latent time during which it could have been chosen.
  double weight = 0;
};

// Every item that a member lists has a cell. Items without one share the pool's mass.
//
// Weights are kept near a total of 1. The model's Gamma(beta, 1) weights are `prior_rate` times
// these, so given the times a cell's weight is Gamma(beta + count, prior_rate + exposure).
struct Component {
  int size = 0;
  double prior_rate = 1;
  double pool = 0;
  double pool_exposure = 0;  // The members' total time; 0 for subsets.
  double min_exposure = 0;   // The members' first stages, which expose every item; 0 for subsets.
  std::vector<Cell> cells;

  double pooled_items(const PlackettLuce& model) const { return model.n_items - count_of(cells); }
  // An equal share of the pool.
  double pooled_weight(const PlackettLuce& model) const {
    const double n = pooled_items(model);
    return floored(n > 0 ? pool / n : 0);
  }
  // Items that one member alone chose are many and say little, unless the component is small.
  int min_telling_count() const { return size > Options::kSmallComponent ? 2 : 1; }
  // A flag for each item below `n_items`.
  std::vector<char> has_cells(int n_items) const;
  double total_weight() const;
  void scale_weights(double factor);
};

// Weights given counts and exposures: independent gammas.
void draw_weights(Component& component, const PlackettLuce& model, double beta, Rng& rng);

// The means of those gammas, scaled to a total of 1.
void set_mean_weights(Component& component, const PlackettLuce& model, double beta);

// Rescales the weights to a total of 1. The total is not identified, so it is drawn from its
// prior, Gamma(M beta, 1). The exposures go out of date.
void redraw_total(Component& component, const PlackettLuce& model, double beta, Rng& rng);

// Algorithm 2 of the paper: a component given its one list, by stick breaking. Cell k is item k.
Component draw_singleton(List list, const PlackettLuce& model, double beta, Rng& rng);

// Dirichlet(beta) shares of a component's pool, for the items below `n_items` that have no cell.
struct PoolShares {
  std::vector<Cell> cells;
  double rest = 0;  // What stays pooled.
};
PoolShares draw_pool_shares(const Component& component, int n_items, const PlackettLuce& model,
                            double beta, Rng& rng);

// Makes such shares cells of the component.
void split_pool(Component& component, int n_items, const PlackettLuce& model, double beta,
                Rng& rng);

}  // namespace dppl::mixture
