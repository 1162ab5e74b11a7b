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
  int rank = 1;           // An upper bound, if it is learned.
  int search_sweeps = 0;  // The unit of a pilot run's length. With 0 there is no rank search.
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

  // The expected count of an item of base weight 1.
  double total_interest() const {
    if (item_shape.empty()) return interest.front();
    return std::inner_product(interest.begin(), interest.end(), item_shape.begin(), 0.0);
  }
};

}  // namespace dppl::ccrm
