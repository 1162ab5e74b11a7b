#pragma once

#include <utility>
#include <vector>

#include "common/random/rng.h"
#include "mixture/plackett_luce/likelihood.h"

// The latent times of Caron and Doucet (2012). A list is the order in which the items arrive, if
// item j arrives after an Exp(w_j) time. Stage k then lasts an Exp(remaining mass) time.
namespace dppl::mixture {

// Each stage's time, summed over `n_users` users: Gamma(n_users, remaining mass).
void draw_stage_times(const ListWeights& weights, int n_users, double* times, Rng& rng);

void set_expected_times(const ListWeights& weights, double* times);

class TieSampler {
 public:
  // Draws the order inside each tie, and the times that go with it, given one user's `times`.
  // `weights` then no longer follow the order of the items.
  void reorder(const ListWeights& weights, int* items, const char* tied, double* times, Rng& rng);

 private:
  void sort_arrivals();

  std::vector<std::pair<double, int>> arrivals_;
  std::vector<std::pair<double, int>> unsorted_;
  std::vector<int> bucket_starts_;
};

}  // namespace dppl::mixture
