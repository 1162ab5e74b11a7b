#pragma once

#include <numeric>
#include <vector>

#include <Eigen/Core>

// The factorisation. User i has item j with probability 1 - exp(-sum_k gamma_ik w_jk), where
//
//   w_jk     = w0_j b_jk,  w0 ~ GGP(alpha, sigma, tau = 1),  b_jk ~ Gamma(item_shape_k, 1),
//   gamma_ik = interest_k u_i g_ik / user_total_k,  user_total_k = sum_i u_i g_ik,
//   u_i ~ Gamma(activity_shape, 1),  g_ik ~ Gamma(user_shape_k, 1).
//
// u and w0 are a row's level, and g and b its factors. Without compounding, the factors are 1.
// The items that nobody has contribute exp(-psi(interest)), however the users share the interest.
namespace dppl::ccrm {

// A normal prior on a positive parameter's logarithm.
struct LogNormal {
  double mean = 0;
  double sd = 1;

  double log_density(const double log_value) const {
    return -(log_value - mean) * (log_value - mean) / (2 * sd * sd);
  }
};

struct Settings {
  bool is_compound = true;
  bool learns_rank = false;
  int most_rank = 1;
  int search_round = 0;  // Sweeps between the search's merges. With 0 there is no search.
  double alpha_shape = 1;
  double alpha_rate = 1;
  LogNormal sigma_prior;     // Of 1 - sigma.
  LogNormal shape_prior;     // Of each user_shape and item_shape, and of activity_shape.
  LogNormal interest_prior;  // Of each interest, divided by the number of users.
};

struct Parameters {
  double alpha = 1;
  double sigma = 0;
  double activity_shape = 1;
  // By feature.
  std::vector<double> user_shape;
  std::vector<double> item_shape;
  std::vector<double> user_total;
  std::vector<double> interest;

  // The expected count of an item of level 1.
  double total_interest() const {
    if (item_shape.empty()) return interest.front();
    return std::inner_product(interest.begin(), interest.end(), item_shape.begin(), 0.0);
  }
};

// Features by users and features by items. A user's column holds gamma_ik / interest_k, and an
// item's interest_k w_jk, so neither depends on the gauge and their dot product is a link's rate.
template <typename Matrix>
struct WeightsIn {
  Matrix users;
  Matrix items;

  int rank() const { return static_cast<int>(items.rows()); }
};
using MatrixView = Eigen::Map<const Eigen::MatrixXf>;
using Weights = WeightsIn<Eigen::MatrixXf>;
using WeightsView = WeightsIn<MatrixView>;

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

struct Pair {
  int user;
  int item;
};

// NaN marks a user or an item that has no weights yet.
struct Levels {
  std::vector<double> users;
  std::vector<double> items;
};

}  // namespace dppl::ccrm
