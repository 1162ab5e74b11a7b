#pragma once

#include "ccrm/model/chain.h"

namespace dppl::ccrm {

// Sweeps a chain, and keeps the means and variances of its weights. They use every kept sweep,
// however few draws are stored.
class RunningMoments {
 public:
  // Goes on from the moments of `n_before` earlier sweeps.
  RunningMoments(Chain& chain, const MomentsView& earlier, int n_before);

  void add_sweep();
  Moments finish();

 private:
  Chain& chain_;
  int n_sweeps_;
  Eigen::VectorXd mean_rate_;  // By feature.
};

}  // namespace dppl::ccrm
