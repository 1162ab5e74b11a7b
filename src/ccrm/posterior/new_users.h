#pragma once

#include "ccrm/model/parameters.h"
#include "ccrm/model/weights.h"
#include "common/lists.h"

namespace dppl::ccrm {

// The mean weights of users who were not in the fit, under one draw of the items' weights.
class NewUsers {
 public:
  NewUsers(const MatrixView& items, const Parameters& parameters);

  // A fixed-point iteration on each link's expected counts, given those of the user's other links.
  Eigen::VectorXf weights_for(List list) const;

 private:
  MatrixView items_;
  float activity_shape_;
  Eigen::ArrayXf shape_;  // Empty without compounding.
  Eigen::ArrayXf size_;   // Each feature's expected count.
  Eigen::ArrayXf exposure_;
};

}  // namespace dppl::ccrm
