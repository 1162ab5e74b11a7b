#pragma once

#include <vector>

#include <Eigen/Core>

namespace dppl::ccrm {

// Features by users and features by items. A user's column holds gamma_ik / interest_k, and an
// item's interest_k w_jk, so their dot product is a link's rate, however scale is split between
// them.
template <typename Matrix>
struct WeightsIn {
  Matrix users;
  Matrix items;

  int rank() const { return static_cast<int>(items.rows()); }
};
using MatrixView = Eigen::Map<const Eigen::MatrixXf>;
using Weights = WeightsIn<Eigen::MatrixXf>;
using WeightsView = WeightsIn<MatrixView>;
using Draws = std::vector<WeightsView>;

// The weights' moments over a chain's kept sweeps. Each feature's total counts as known, so a
// variance is that of a row's share of the feature, times the square of the total.
template <typename StoredWeights>
struct MomentsIn {
  StoredWeights mean;
  StoredWeights variance;
};
using Moments = MomentsIn<Weights>;
using MomentsView = MomentsIn<WeightsView>;

inline WeightsView view_of(const Weights& weights) {
  const auto view = [](const Eigen::MatrixXf& x) {
    return MatrixView(x.data(), x.rows(), x.cols());
  };
  return {view(weights.users), view(weights.items)};
}

// Each feature's total, summed in double precision, and never 0.
template <typename Matrix>
Eigen::VectorXf feature_sizes(const Matrix& weights) {
  Eigen::VectorXd sizes = Eigen::VectorXd::Constant(weights.rows(), 1e-20);
  for (Eigen::Index i = 0; i < weights.cols(); ++i) sizes += weights.col(i).template cast<double>();
  return sizes.cast<float>();
}

// NaN marks a user or an item that has no weights yet. They are empty at the start of a fit.
struct BaseWeights {
  std::vector<double> users;
  std::vector<double> items;
};

}  // namespace dppl::ccrm
