#pragma once

#include <vector>

#include "ccrm/chain.h"

namespace dppl::ccrm {

// A split of the links, on which the search compares ranks.
class Validation {
 public:
  // Holds out a tenth of the links, or fewer of many, but leaves every item a user.
  Validation(const Links& links, Rng& rng);

  const Links& training() const { return training_; }
  const std::vector<Pair>& training_sample() const { return sample_; }

  // For each held-out link, the log of its share of the rates of all pairs that are not links in
  // training. Each rate is mixed with its rank-1 value, so that no link near rate 0 decides.
  Eigen::ArrayXd scores(const Weights& weights) const;

 private:
  Links training_;
  std::vector<Pair> held_out_;
  std::vector<Pair> sample_;
};

}  // namespace dppl::ccrm
