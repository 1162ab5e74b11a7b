#pragma once

#include <array>
#include <utility>
#include <vector>

#include "mixture/cluster.h"

namespace dppl {

// The joint density of some clusters' lists and latent times, with the weights integrated out:
// the product over clusters and items of
//   Gamma(beta + picks) / Gamma(beta) * (1 + exposure)^-(beta + picks),
// where times are in the model's own scale, that of Gamma(beta, 1) weights.
class CollapsedDensity {
 public:
  void add(const Cluster& cluster, const Catalogue& catalogue);

  // Forgets the clusters, and keeps the memory.
  void clear();

  // With every time divided by `speed`, the Jacobian included.
  double log_density(double beta, double speed = 1) const;

 private:
  // Cells with equal picks share a gamma function and a logarithm.
  static constexpr int kFewPicks = 32;
  std::array<std::vector<double>, kFewPicks> exposures_by_picks_;
  std::vector<std::pair<double, double>> picks_and_exposure_;
  std::vector<std::pair<double, double>> pool_size_and_exposure_;
  double n_picks_ = 0;
};

double collapsed_log_density(const Cluster& cluster, const Catalogue& catalogue, double beta);

}  // namespace dppl
