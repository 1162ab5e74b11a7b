#pragma once

#include <Eigen/Core>
#include <vector>

#include "mixture/covariates/cluster_likelihoods.h"

namespace dppl::mixture {

// The regression's likelihood, with the users' clusters summed out. Each row is worked out in
// single precision, which is three times as fast, and the rows are summed in double precision.
class RegressionLikelihood {
 public:
  // What a pass over the rows gives, besides the log-likelihood.
  enum class Result { kGradient, kMemberships, kResiduals };

  // `x` is rows by columns, and `counts` holds each row's users. The rows fill whole vectors.
  RegressionLikelihood(const Eigen::MatrixXd& x, const Eigen::VectorXd& counts, int n_clusters);

  void set_clusters(const ClusterLikelihoods& clusters);

  // Returns the log-likelihood. Both matrices are columns by clusters.
  double evaluate(const Eigen::MatrixXd& coefficients, Eigen::MatrixXd& gradient) const;

  // Rows by clusters: the memberships given lists and covariates.
  Eigen::MatrixXf memberships(const Eigen::MatrixXd& coefficients) const;

  // Rows by clusters: what the lists add to the memberships given covariates alone.
  Eigen::MatrixXf residuals(const Eigen::MatrixXd& coefficients) const;

 private:
  template <Result kResult>
  double run(const Eigen::MatrixXd& coefficients, Eigen::MatrixXf& result) const;

  Eigen::MatrixXf x_;
  Eigen::VectorXf counts_;
  Eigen::VectorXf log_shares_;
  std::vector<float> likelihoods_;  // By vector of rows, cluster and lane.
};

}  // namespace dppl::mixture
