#pragma once

#include <vector>

#include "mixture/model/component.h"

namespace dppl::mixture {

// The parameters that only the model of the `panel` folder has.
struct PanelParameters {
  double kappa = 0;  // The shape of the factors of personal weights; 0 without those.
  double theta = 1;  // The threshold of Rao and Kupper (1967); 1 where pairs are never drawn.

  bool is_personal() const { return kappa > 0; }
  bool has_draws() const { return theta > 1; }
};

// One draw's components as a fit stores them, in the caller's item numbers. Given a snapshot, the
// weights are independent gammas, so it yields both their means and as many draws as are wanted.
struct Snapshot {
  double alpha = 1;
  double beta = 1;
  // By component.
  std::vector<int> size;
  std::vector<int> n_cells;
  std::vector<double> prior_rate;
  std::vector<double> pool_exposure;
  // By cell, component after component.
  std::vector<int> item;
  std::vector<int> count;
  std::vector<double> exposure;
  PanelParameters panel;

  void store(const std::vector<Component>& from, const std::vector<int>& source_item);

  // Throws unless the parts agree in length and every item is below `n_known`.
  void check(int n_known) const;

  // The components, without weights.
  std::vector<Component> components() const;
};

}  // namespace dppl::mixture
