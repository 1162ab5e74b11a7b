#pragma once

#include <Eigen/Core>

#include "common/lists.h"

namespace dppl::ccrm {

// Sums over one row's links, by feature. A link's rate is the dot product of `own` with its
// partner's column of `partners`, and its expected count is rate / (1 - exp(-rate)). All columns
// are padded for vector code.
struct LinkSums {
  explicit LinkSums(const Eigen::Index stride) : values(stride), squares(stride) {}

  // Takes its terms from the partners' columns of `terms`.
  void add_up(List links, const Eigen::VectorXf& own, const Eigen::MatrixXf& partners,
              const Eigen::MatrixXf& terms);

  Eigen::ArrayXf values;   // term count / rate
  Eigen::ArrayXf squares;  // The squares of those.
  double log_odds = 0;     // log(exp(rate) - 1)
};

}  // namespace dppl::ccrm
