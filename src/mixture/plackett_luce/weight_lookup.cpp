#include "mixture/plackett_luce/weight_lookup.h"

#include <algorithm>
#include <utility>

namespace dppl::mixture {

void WeightLookup::load(const Component& component) {
  component_ = &component;
  double total = component.pool;
  for (const Cell& cell : component.cells) total += weight_[cell.item] = cell.weight;
  total_ = total;
}

double WeightLookup::sum_unlisted(const List list, const ListWeights& list_weights) {
  for (const int item : list) weight_[item] = 0;
  double rest = component_->pool;
  for (const Cell& cell : component_->cells) rest += weight_[cell.item];
  for (int k = 0; k < list.size; ++k) weight_[list.item[k]] = list_weights.weight(k);
  return rest;
}

Component WeightLookup::carry_over(Component counted) {
  for (Cell& cell : counted.cells) cell.weight = std::exchange(weight_[cell.item], 0);
  counted.prior_rate = component_->prior_rate;
  counted.pool = component_->pool;
  if (counted.cells.size() < component_->cells.size()) {
    for (const Cell& cell : component_->cells) counted.pool += weight_[cell.item];
  }
  return counted;
}

void WeightLookup::look_up(const PlackettLuce& model, const List list, ListWeights& list_weights) {
  const double listed =
      list_weights.set(model, list, [&](const int k) { return weight_[list.item[k]]; });
  double rest = std::max(total_ - listed, 0.0);
  if (!model.subsets && list.size > 0 && rest + list_weights.weight(list.size - 1) < kTrustedMass) {
    rest = sum_unlisted(list, list_weights);
  }
  list_weights.set_rest(rest);
}

}  // namespace dppl::mixture
