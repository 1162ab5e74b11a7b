#pragma once

#include <vector>

#include "mixture/cluster.h"

namespace dppl {

// One draw's clusters as a fit stores them, in the caller's item numbers. Given a snapshot, the
// weights are independent gammas, so it yields both their means and as many draws as are wanted.
struct Snapshot {
  double alpha = 1;
  double beta = 1;
  // By cluster.
  std::vector<int> size;
  std::vector<int> n_cells;
  std::vector<double> unit;
  std::vector<double> pool_exposure;
  // By cell, cluster after cluster.
  std::vector<int> item;
  std::vector<int> picks;
  std::vector<double> exposure;

  void store(const std::vector<Cluster>& from, const std::vector<int>& source_item);

  // Throws unless the parts agree in length and every item is below `n_known`.
  void check(int n_known) const;

  // The clusters, without weights.
  std::vector<Cluster> clusters() const;
};

}  // namespace dppl
