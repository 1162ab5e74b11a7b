#pragma once

#include <vector>

#include "ccrm/model/links.h"
#include "ccrm/model/weights.h"
#include "common/random/rng.h"

namespace dppl::ccrm {

// A split of the links, on which the search compares ranks.
class ValidationSplit {
 public:
  // Holds out links at random, but leaves every item a user.
  ValidationSplit(const Links& links, Rng& rng);

  const Links& training() const { return training_; }
  const std::vector<Pair>& training_sample() const { return sample_; }

  // For each held-out link, the log of its share of the rates of all pairs that are not links in
  // training. Each rate is first mixed with its rank-1 value.
  Eigen::ArrayXd scores(const Weights& weights) const;

 private:
  Links training_;
  std::vector<Pair> held_out_;
  std::vector<Pair> sample_;
};

}  // namespace dppl::ccrm
