#pragma once

#include <array>
#include <utility>
#include <vector>

#include "mixture/model/component.h"

namespace dppl::mixture {

// The joint density of some components' lists and latent times, with the weights integrated out:
// the product over components and items of
//   Gamma(beta + count) / Gamma(beta) * (1 + exposure)^-(beta + count),
// where times are in the model's own scale, that of Gamma(beta, 1) weights.
class CollapsedDensity {
 public:
  void add(const Component& component, const PlackettLuce& model);

  // One more factor of that product.
  void add(const int count, const double exposure) {
    n_choices_ += count;
    if (count < kSmallCount) {
      exposures_by_count_[count].push_back(exposure);
    } else {
      count_and_exposure_.emplace_back(count, exposure);
    }
  }

  // Forgets the components, and keeps the memory.
  void clear();

  // With every time divided by `time_scale`, the Jacobian included.
  double log_density(double beta, double time_scale = 1) const;

 private:
  // Cells with equal counts share a gamma function and a logarithm.
  static constexpr int kSmallCount = 32;
  std::array<std::vector<double>, kSmallCount> exposures_by_count_;
  std::vector<std::pair<double, double>> count_and_exposure_;
  std::vector<std::pair<double, double>> pool_size_and_exposure_;
  double n_choices_ = 0;
};

double collapsed_log_density(const Component& component, const PlackettLuce& model, double beta);

}  // namespace dppl::mixture
