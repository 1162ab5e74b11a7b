#pragma once

#include <vector>

namespace dppl::mixture {

// Users' covariates, and what they do to the clusters' shares. In a snapshot where cluster k has
// the share p_k, a user with the row x is in it with a probability in proportion to
// p_k exp(x . coefficients_k).
struct Covariates {
  int n_columns = 0;                     // 0 without covariates.
  const double* design = nullptr;        // Row after row.
  const double* coefficients = nullptr;  // By snapshot, cluster and column.

  bool is_empty() const { return n_columns == 0; }

  // What the row multiplies each cluster's share by, which leaves their sum as it is. The last
  // share is that of a new component, and stays.
  void tilt(int row, int snapshot, const std::vector<double>& shares,
            std::vector<double>& factors) const;
};

}  // namespace dppl::mixture
