#include "mixture/covariates/likelihood.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

#include "common/simd/vector_math.h"
#include "mixture/plackett_luce/model.h"

namespace dppl::mixture {
namespace {

// Relative to a row's largest. They keep every product clear of denormal numbers.
constexpr float kMinLogit = -40;
constexpr double kMinLikelihood = 1e-18;

using Result = RegressionLikelihood::Result;

struct Pass {
  std::ptrdiff_t n_rows;
  int n_columns;
  int n_clusters;
  const float* x;
  const float* counts;
  const float* log_shares;
  const float* likelihoods;
  const float* coefficients;
  float* priors;  // By cluster and lane.
  float* result;  // The gradient has a sum for each lane.
};

// The probabilities of the clusters given the covariates alone, up to a factor, for one vector of
// rows.
DPPL_KERNEL void set_priors(const Pass& pass, const float* const x) {
  const float* coefficient = pass.coefficients;
  Floats highest = Floats{} - std::numeric_limits<float>::infinity();
  for (std::ptrdiff_t k = 0; k < pass.n_clusters; ++k) {
    Floats logit = Floats{} + pass.log_shares[k];
    for (int j = 0; j < pass.n_columns; ++j)
      logit += floats_at(x + j * pass.n_rows) * *coefficient++;
    floats_at(pass.priors + k * kFloatLanes) = logit;
    replace_where(logit > highest, highest, logit);
  }
  for (int k = 0; k < pass.n_clusters * kFloatLanes; k += kFloatLanes) {
    Floats prior = floats_at(pass.priors + k) - highest;
    clamp_below(prior, kMinLogit);
    take_exp(prior);
    floats_at(pass.priors + k) = prior;
  }
}

template <Result kResult>
DPPL_KERNEL double pass_kernel(const Pass pass) {
  double total = 0;
  for (std::ptrdiff_t row = 0; row < pass.n_rows; row += kFloatLanes) {
    set_priors(pass, pass.x + row);
    const float* const likelihoods = pass.likelihoods + row * pass.n_clusters;
    Floats prior_sum{};
    Floats joint_sum{};
    for (int k = 0; k < pass.n_clusters * kFloatLanes; k += kFloatLanes) {
      prior_sum += floats_at(pass.priors + k);
      joint_sum += floats_at(pass.priors + k) * floats_at(likelihoods + k);
    }
    const Floats counts = floats_at(pass.counts + row);
    float* gradient = pass.result;
    for (std::ptrdiff_t k = 0; k < pass.n_clusters; ++k) {
      const Floats prior = floats_at(pass.priors + k * kFloatLanes);
      const Floats membership = prior * floats_at(likelihoods + k * kFloatLanes) / joint_sum;
      const Floats residual = membership - prior / prior_sum;
      if constexpr (kResult == Result::kGradient) {
        const Floats score = counts * residual;
        for (int j = 0; j < pass.n_columns; ++j, gradient += kFloatLanes)
          floats_at(gradient) += score * floats_at(pass.x + j * pass.n_rows + row);
      } else {
        floats_at(pass.result + k * pass.n_rows + row) =
            kResult == Result::kMemberships ? membership : residual;
      }
    }
    Floats evidence = joint_sum / prior_sum;
    take_log(evidence);
    total += sum_of_lanes(counts * evidence);
  }
  return total;
}

}  // namespace

RegressionLikelihood::RegressionLikelihood(const Eigen::MatrixXd& x, const Eigen::VectorXd& counts,
                                           const int n_clusters)
    : x_(x.cast<float>()),
      counts_(counts.cast<float>()),
      log_shares_(n_clusters),
      likelihoods_(x.rows() * n_clusters, 1) {}

void RegressionLikelihood::set_clusters(const ClusterLikelihoods& clusters) {
  const std::size_t n_clusters = log_shares_.size();
  for (int k = 0; k < log_shares_.size(); ++k)
    log_shares_[k] = static_cast<float>(std::log(floored(clusters.shares[k])));
  for (std::size_t row = 0; row < clusters.likelihoods.size() / n_clusters; ++row) {
    const double* const own = &clusters.likelihoods[row * n_clusters];
    const double scale = 1 / floored(*std::max_element(own, own + n_clusters));
    const std::size_t lane = row % kFloatLanes;
    float* const target = &likelihoods_[(row - lane) * n_clusters + lane];
    for (std::size_t k = 0; k < n_clusters; ++k)
      target[k * kFloatLanes] = static_cast<float>(std::max(own[k] * scale, kMinLikelihood));
  }
}

template <RegressionLikelihood::Result kResult>
double RegressionLikelihood::run(const Eigen::MatrixXd& coefficients,
                                 Eigen::MatrixXf& result) const {
  const Eigen::MatrixXf rounded = coefficients.cast<float>();
  Eigen::MatrixXf priors(kFloatLanes, log_shares_.size());
  return run_vectorised<pass_kernel<kResult>>(
      Pass{x_.rows(), static_cast<int>(x_.cols()), static_cast<int>(log_shares_.size()), x_.data(),
           counts_.data(), log_shares_.data(), likelihoods_.data(), rounded.data(), priors.data(),
           result.data()});
}

double RegressionLikelihood::evaluate(const Eigen::MatrixXd& coefficients,
                                      Eigen::MatrixXd& gradient) const {
  Eigen::MatrixXf lanes = Eigen::MatrixXf::Zero(kFloatLanes, coefficients.size());
  const double total = run<Result::kGradient>(coefficients, lanes);
  for (Eigen::Index i = 0; i < lanes.cols(); ++i) gradient(i) = lanes.col(i).sum();
  return total;
}

Eigen::MatrixXf RegressionLikelihood::memberships(const Eigen::MatrixXd& coefficients) const {
  Eigen::MatrixXf result(x_.rows(), log_shares_.size());
  run<Result::kMemberships>(coefficients, result);
  return result;
}

Eigen::MatrixXf RegressionLikelihood::residuals(const Eigen::MatrixXd& coefficients) const {
  Eigen::MatrixXf result(x_.rows(), log_shares_.size());
  run<Result::kResiduals>(coefficients, result);
  return result;
}

}  // namespace dppl::mixture
