#pragma once

#include <vector>

#include "mixture/model/component.h"

namespace dppl::mixture {

// Draws of some items' weights in one component, as shares of its total. The other items enter only
// through their sum, which is drawn as a gamma with its mean and variance.
class ChosenWeights {
 public:
  // `place` gives each known item's place among the `n_chosen`, or -1.
  ChosenWeights(const Component& component, const PlackettLuce& model, double beta,
                const std::vector<int>& place, int n_chosen);

  const std::vector<double>& draw(Rng& rng);

 private:
  std::vector<double> shapes_;
  std::vector<double> scales_;
  std::vector<double> weights_;
  double others_mean_ = 0;
  double others_variance_ = 0;
};

}  // namespace dppl::mixture
