#pragma once

#include <vector>

#include "mixture/panel/user_posterior.h"

namespace dppl::mixture::panel {

// With personal weights, the probability of a user's lists has no closed form. This estimates it by
// taking the choices in turn. A particle is a component of a draw, with the gamma distributions
// that the choices and times so far leave for the user's weights.
class ParticleFilter {
 public:
  ParticleFilter(const Data& data, const std::vector<Draw>& draws) : data_(data), draws_(draws) {}

  // `shares` is by draw and component.
  double log_probability(int user, const std::vector<std::vector<double>>& shares, Rng& rng);

 private:
  struct Gamma {
    double shape;
    double rate;
  };

  void start(int user, const std::vector<std::vector<double>>& shares);
  double observe(int list, double theta, Gamma* cells, Rng& rng);
  void resample(int n_cells, Rng& rng);

  const Data& data_;
  const std::vector<Draw>& draws_;
  // By particle.
  std::vector<double> weights_;
  std::vector<double> thetas_;
  std::vector<Gamma> gammas_;  // And by cell.

  std::vector<int> order_;
  std::vector<double> hazard_sums_;
};

}  // namespace dppl::mixture::panel
