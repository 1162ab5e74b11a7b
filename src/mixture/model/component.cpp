#include "mixture/model/component.h"

#include <algorithm>
#include <cmath>

namespace dppl::mixture {

double Component::total_weight() const {
  double total = pool;
  for (const Cell& cell : cells) total += cell.weight;
  return total;
}

void Component::scale_weights(const double factor) {
  pool *= factor;
  for (Cell& cell : cells) cell.weight = floored(cell.weight * factor);
}

void draw_weights(Component& component, const PlackettLuce& model, const double beta, Rng& rng) {
  for (Cell& cell : component.cells) {
    cell.weight = floored(rng.gamma(beta + cell.count) / (component.prior_rate + cell.exposure));
  }
  const double pooled = component.pooled_items(model);
  component.pool =
      pooled > 0
          ? floored(rng.gamma(pooled * beta) / (component.prior_rate + component.pool_exposure))
          : 0;
}

void set_mean_weights(Component& component, const PlackettLuce& model, const double beta) {
  for (Cell& cell : component.cells)
    cell.weight = (beta + cell.count) / (component.prior_rate + cell.exposure);
  component.pool =
      component.pooled_items(model) * beta / (component.prior_rate + component.pool_exposure);
  component.scale_weights(1 / component.total_weight());
}

void redraw_total(Component& component, const PlackettLuce& model, const double beta, Rng& rng) {
  component.scale_weights(1 / component.total_weight());
  component.prior_rate = floored(rng.gamma(model.n_items * beta));
}

Component draw_singleton(const List list, const PlackettLuce& model, const double beta, Rng& rng) {
  Component component;
  component.size = 1;
  const double rivals = model.n_offered(list);
  // A subset says nothing about how much of the whole mass its items hold.
  auto [stick, outside] = beta_shares(rivals * beta, (model.n_items - rivals) * beta, rng);
  component.cells.reserve(list.size);
  for (int k = 0; k < list.size; ++k) {
    const auto [taken, left] = beta_shares(beta + 1, (rivals - k - 1) * beta, rng);
    const int count = k < model.n_stages(list) ? 1 : 0;
    component.cells.push_back({list.item[k], count, 0, floored(stick * taken)});
    stick *= left;
  }
  component.pool = stick + outside;
  redraw_total(component, model, beta, rng);
  return component;
}

std::vector<char> Component::has_cells(const int n_items) const {
  std::vector<char> has_cell(n_items);
  for (const Cell& cell : cells) {
    if (cell.item < n_items) has_cell[cell.item] = 1;
  }
  return has_cell;
}

PoolShares draw_pool_shares(const Component& component, const int n_items,
                            const PlackettLuce& model, const double beta, Rng& rng) {
  PoolShares shares{{}, component.pool};
  const std::vector<char> has_cell = component.has_cells(n_items);
  for (int item = 0; item < n_items; ++item) {
    if (has_cell[item] == 0) shares.cells.push_back({item, 0, component.pool_exposure, 0});
  }
  if (shares.cells.empty()) return shares;

  // Tiny shapes underflow, so the gammas are drawn as logarithms: that of a Gamma(beta + 1), less
  // Exp(beta). The first part is left out where no value of it could lift a share off the floor.
  const double log_min = std::log(kMinWeight);
  const double out_of_reach = log_min - std::log(2 * beta + 1000);
  const double still_pooled = component.pooled_items(model) - count_of(shares.cells);
  const double log_rest = still_pooled > 0 ? rng.log_gamma(still_pooled * beta) : -kInfinity;
  double highest = log_rest;
  for (Cell& cell : shares.cells) {
    cell.weight = -rng.exponential() / beta;
    if (cell.weight - highest > out_of_reach) cell.weight += rng.log_gamma(beta + 1);
    highest = std::max(highest, cell.weight);
  }
  const auto relative = [&](const double log_share) {
    return log_share - highest < log_min ? 0 : std::exp(log_share - highest);
  };
  double total = relative(log_rest);
  for (Cell& cell : shares.cells) total += cell.weight = relative(cell.weight);
  for (Cell& cell : shares.cells) cell.weight = floored(component.pool * cell.weight / total);
  shares.rest *= relative(log_rest) / total;
  return shares;
}

void split_pool(Component& component, const int n_items, const PlackettLuce& model,
                const double beta, Rng& rng) {
  const PoolShares shares = draw_pool_shares(component, n_items, model, beta, rng);
  component.cells.insert(component.cells.end(), shares.cells.begin(), shares.cells.end());
  component.pool = shares.rest;
}

}  // namespace dppl::mixture
