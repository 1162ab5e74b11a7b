#pragma once

#include <numeric>
#include <vector>

// The factorisation. User i has item j with probability 1 - exp(-sum_k gamma_ik w_jk), where
//
//   w_jk     = w0_j b_jk,  w0 ~ GGP(alpha, sigma, tau = 1),  b_jk ~ Gamma(item_shape_k, 1),
//   gamma_ik = interest_k u_i g_ik / user_total_k,  user_total_k = sum_i u_i g_ik,
//   u_i ~ Gamma(activity_shape, 1),  g_ik ~ Gamma(user_shape_k, 1).
//
// A row is a user or an item. u and w0 are its base weight (`base` in names), and g and b its
// factors. The rank is the number of features k. Without compounding, the factors are 1.
// With compounding, the items' process is tilted by exp(-tilt sum_k interest_k w_jk), which cuts
// off the items whose expected count is far above 1 / tilt. Their base weights alone can't do that.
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
  double alpha_shape = 1;
  double alpha_rate = 1;
  LogNormal sigma_prior;        // Of 1 - sigma.
  LogNormal shape_prior;        // Of each user_shape and item_shape, and of activity_shape.
  LogNormal interest_prior;     // Of each interest, divided by the number of users.
  LogNormal tilt_prior;         // Of the tilt times the number of users.
  int trajectory_interval = 0;  // One sweep in so many has a Hamiltonian move, or none if 0.
};

// What one feature adds to the items' process. Without compounding, its shape is 0.
struct ItemFeature {
  double shape = 0;
  double interest = 0;
};

struct Parameters {
  double alpha = 1;
  double sigma = 0;
  double activity_shape = 1;
  double tilt = 0;  // 0 without compounding.
  // By feature.
  std::vector<double> user_shape;
  std::vector<double> item_shape;
  std::vector<double> user_total;
  std::vector<double> interest;

  bool is_compound() const { return !item_shape.empty(); }

  ItemFeature item_feature(const int k) const {
    return {is_compound() ? item_shape[k] : 0, interest[k]};
  }

  // The expected count of an item of base weight 1.
  double total_interest() const {
    if (!is_compound()) return interest.front();
    return std::inner_product(interest.begin(), interest.end(), item_shape.begin(), 0.0);
  }
};

}  // namespace dppl::ccrm
