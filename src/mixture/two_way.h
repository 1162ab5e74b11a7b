#pragma once

#include <array>
#include <vector>

#include "mixture/subproblem.h"

namespace dppl {

using Halves = std::array<Cluster, 2>;

// Which of two halves of a cluster does a list fit? A quick judge for proposals and warm-up.
class TwoWay {
 public:
  using Pair = double __attribute__((vector_size(16)));  // A value for each half.

  // Takes each half's mean weights. With `shrink`, their prior is the whole's weights in place of
  // the model's: a tiny beta would bar a half from every item that it has not yet seen.
  void learn(const Subproblem& problem, const Cluster& whole, const Halves& halves, bool shrink);

  // The mass of the unlisted items in each half.
  Pair rest(List list) const;

  // log odds of side 1 against side 0, with the user's picks left out of the half on `own_side`.
  double log_odds(List list, const Pair& rest, int own_side) const;

  // The same for a user whom neither half counts.
  double outsider_log_odds(const List list) const { return log_odds(list, rest(list), kOutside); }

  // Sets the expected times of a user who is on `side`.
  void expect_gaps(List list, const Pair& rest, int side, double* gaps) const;

 private:
  static constexpr int kOutside = 2;

  struct Row {
    Pair mean;
    std::array<double, 3> ratio;  // Of the means, by the user's own side.
  };

  Catalogue catalogue_;
  std::vector<Row> rows_;  // The last one stands for any item outside the subproblem.
  Pair total_{};
  std::array<double, 3> prior_log_odds_{};
};

// log posterior odds, given the times, of the halves against the whole, one of `n_clusters`.
double log_odds_of_halves(const Subproblem& problem, const Cluster& whole, const Halves& halves,
                          int n_clusters);

// log of the chance of `side`, given the log odds of side 1.
inline double log_chance_of_side(const int side, const double log_odds) {
  return -log_sum_exp(0, side == 1 ? -log_odds : log_odds);
}

// Draws a side from the log odds of side 1.
inline char draw_side(const double log_odds, Rng& rng) {
  return rng.uniform() * (1 + std::exp(-log_odds)) < 1 ? 1 : 0;
}

// Puts user 0 on side 0 and user 1 on side 1, and deals out the others in batches of doubling
// size, each judged by the users before it. With `replay`, it follows the given sides.
struct Allocation {
  Halves halves;
  double log_chance = 0;
};
Allocation allocate_in_sequence(Subproblem& problem, const Cluster& whole, std::vector<char>& sides,
                                bool replay);

}  // namespace dppl
