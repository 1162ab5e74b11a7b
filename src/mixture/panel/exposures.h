#pragma once

#include <vector>

#include "mixture/panel/data.h"
#include "mixture/plackett_luce/latent_times.h"

namespace dppl::mixture::panel {

// Draws one user's latent times, and keeps of them what matters: how long each cell was on offer.
class ExposureSampler {
 public:
  explicit ExposureSampler(const Data& data) : data_(data) {}

  // `weights` and `exposures` have a value for each of the user's cells. `order` holds the user's
  // entries with each tie in its latent order, which is drawn too; it may be null without ties.
  // Returns the log probability of the lists in their former order.
  double draw(int user, const double* weights, double theta, int* order, double* exposures,
              Rng& rng);

 private:
  const Data& data_;
  ListWeights list_weights_;
  TieSampler ties_;
  std::vector<double> times_;
};

}  // namespace dppl::mixture::panel
