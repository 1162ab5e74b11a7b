#pragma once

#include <vector>

#include "mixture/panel/data.h"
#include "mixture/posterior/predict.h"

namespace dppl::mixture::panel {

// The same predictions as a `mixture::Prediction`, for users with any number of lists. Every user
// gets the same random numbers, so an answer does not depend on who else is asked about.
class Prediction {
 public:
  explicit Prediction(const mixture::Prediction& task);

  void log_probabilities(double* by_user) const;
  void cluster_probabilities(double* matrix) const;
  // Only without personal weights.
  void pointwise_log_likelihoods(double* matrix) const;
  std::vector<std::vector<Scored>> next_items(const std::vector<int>& candidates, int n) const;
  void draw_user_weights(const std::vector<int>& items, const UserDrawVisitor& visit_user) const;
  LikelihoodUpdate cluster_likelihoods() const;

 private:
  const mixture::Prediction& task_;
  Data data_;
};

}  // namespace dppl::mixture::panel
