#pragma once

#include <array>
#include <vector>

#include "mixture/sampler/split_proposal.h"

namespace dppl::mixture {

// Are these users one component or two? For warm-up only. It fits both answers by stochastic EM and
// compares variational bounds on their evidence, with each stage's time at its expectation.
class SplitTest {
 public:
  // `lists` has the list of each user. The users may be a sample of `n_represented`.
  SplitTest(Chain& chain, std::vector<int> lists, int n_represented);

  // Starts from two random users' neighbourhoods.
  void start_from_anchors();

  // Starts with the first `n_first` users on one side.
  void start_from_front(int n_first);

  // Lets the halves find their shape, for at most `n_steps`.
  void explore(int n_steps);

  // The log odds of the halves against the whole, which is one of `n_components`.
  double log_odds(int n_components);

  // After log_odds(): the users of this test on their sides, and each of the others on a side too.
  std::array<Members, 2> divide(const Members& others);

 private:
  void fit_beta_to_sample(int n_represented);
  // Returns the sum of the logarithms of the new times.
  double expect_times();
  void count_halves();
  // Returns the share of users who changed sides.
  double step(bool shrink);

  Chain& chain_;
  Subproblem problem_;
  std::vector<char> sides_;
  Component whole_;
  double whole_log_times_ = 0;
  Halves halves_;
  double log_prob_of_sides_ = 0;
  SplitProposal proposal_;
};

}  // namespace dppl::mixture
