#include "mixture/sampler/dense_mixture.h"

namespace dppl::mixture {

DenseMixture make_dense(Chain& chain, const std::vector<int>& components) {
  DenseMixture mixture(chain.data.n_common_items, count_of(components));
  for (int c = 0; c < mixture.n_components; ++c) {
    Component& component = chain.components[components[c]];
    split_pool(component, mixture.n_items, chain.model, chain.beta, chain.rng);
    mixture.other_mass[c] = component.pool;
    for (const Cell& cell : component.cells) {
      if (cell.item < mixture.n_items) {
        mixture.weight[mixture.cell(cell.item, c)] = cell.weight;
      } else {
        mixture.other_mass[c] += cell.weight;
      }
    }
  }
  return mixture;
}

WeightTable make_table(Chain& chain, const DenseMixture& mixture) {
  WeightTable table(chain.model, mixture.n_items, mixture.n_components);
  Component component;
  component.cells.resize(mixture.n_items);
  for (int c = 0; c < mixture.n_components; ++c) {
    component.pool = mixture.other_mass[c];
    for (int item = 0; item < mixture.n_items; ++item) {
      component.cells[item] = {item, 0, 0, mixture.weight[mixture.cell(item, c)]};
    }
    component.scale_weights(1 / component.total_weight());
    table.set(c, component, chain.beta, chain.rng);
  }
  return table;
}

double log_likelihood(Chain& chain, const DenseMixture& mixture, const std::vector<int>& n_users) {
  const WeightTable table = make_table(chain, mixture);
  WeightTable::Scratch scratch;
  double total = 0;
  for (int list = 0; list < chain.data.n_common_lists; ++list) {
    chain.job.checkpoint();
    if (n_users[list] > 0)
      total += n_users[list] * table.log_prob(chain.list(list), mixture.intensity, scratch);
  }
  return total;
}

}  // namespace dppl::mixture
