#pragma once

#include <vector>

#include "mixture/two_way.h"

namespace dppl {

// Are these users one cluster or two? For warm-up only. It fits both answers by stochastic EM and
// compares variational bounds on their evidence, with each stage's time at its expectation.
class SplitTest {
 public:
  // The users may be a sample of `n_represented`.
  SplitTest(Chain& chain, std::vector<int> users, int n_represented);

  // Starts from two random users' neighbourhoods.
  void start_from_anchors();

  // Starts with the first `n_first` users on one side.
  void start_from_front(int n_first);

  // Lets the halves find their shape, for at most `n_steps`.
  void explore(int n_steps);

  // The log odds of the halves against the whole, which is one of `n_clusters`.
  double log_odds(int n_clusters);

  // After log_odds(): a side for each of `users`, which begin with the users of this test.
  std::vector<char> sides_of(const std::vector<int>& users);

 private:
  void fit_beta_to_sample(int n_represented);
  // Returns the sum of the logarithms of the new times.
  double expect_gaps();
  void tally_halves();
  // Returns the share of users who changed sides.
  double step(bool shrink);

  Chain& chain_;
  Subproblem problem_;
  std::vector<char> sides_;
  Cluster whole_;
  double whole_log_gaps_ = 0;
  Halves halves_;
  double log_chance_of_sides_ = 0;
  TwoWay judge_;
};

}  // namespace dppl
