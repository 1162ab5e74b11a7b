#pragma once

#include <array>
#include <vector>

#include "mixture/sampler/subproblem.h"

namespace dppl::mixture {

using Halves = std::array<Component, 2>;

// Which of two halves of a component does a list fit? For split and merge proposals, and for
// warm-up.
class SplitProposal {
 public:
  using Pair = WeightPair;  // A value for each half.

  // Takes each half's mean weights. With `shrink`, their prior is the whole's weights in place of
  // the model's: a tiny beta would bar a half from every item that it has not yet seen.
  void fit(const Subproblem& problem, const Component& whole, const Halves& halves, bool shrink);

  // The mass in each half that is left after the list's last choice.
  Pair rest(List list) const;

  // log odds of side 1 against side 0, with the user's choices left out of the half on `own_side`.
  double log_odds(List list, const Pair& rest, int own_side) const;

  // The same for a user whom neither half counts.
  double outsider_log_odds(const List list) const { return log_odds(list, rest(list), kOutside); }

  // Sets the expected times of a user who is on `side`.
  void expect_times(List list, const Pair& rest, int side, double* times) const;

 private:
  static constexpr int kOutside = 2;

  struct Row {
    Pair mean;
    std::array<double, 3> ratio;  // Of the means, by the user's own side.
  };

  PlackettLuce model_;
  std::vector<Row> rows_;  // The last one stands for any item outside the problem.
  Pair total_{};
  std::array<double, 3> prior_log_odds_{};
};

// log posterior odds, given the times, of the halves against the whole, one of `n_components`.
double log_odds_of_halves(const Subproblem& problem, const Component& whole, const Halves& halves,
                          int n_components);

// log of the probability of `side`, given the log odds of side 1.
inline double log_prob_of_side(const int side, const double log_odds) {
  return -log_sum_exp(0, side == 1 ? -log_odds : log_odds);
}

// Draws a side from the log odds of side 1.
inline char draw_side(const double log_odds, Rng& rng) {
  return rng.uniform() * (1 + std::exp(-log_odds)) < 1 ? 1 : 0;
}

// Puts user 0 on side 0 and user 1 on side 1, and allocates the others in batches of doubling
// size, each given the users before it. With `replay`, it follows the given sides.
struct Allocation {
  Halves halves;
  double log_prob = 0;
};
Allocation allocate_in_sequence(Subproblem& problem, const Component& whole,
                                std::vector<char>& sides, bool replay);

}  // namespace dppl::mixture
