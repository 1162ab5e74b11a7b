#include "mixture/covariates/likelihood.h"

#include <cmath>
#include <cstddef>
#include <vector>

#include "common/simd/vector_math.h"
#include "mixture/plackett_luce/model.h"

namespace dppl::mixture {
namespace {

constexpr int kLanes = 4;

struct Evaluation {
  const double* offsets;
  const double* coefficients;
  double* gradient_lanes;
  double* posterior;
  double* residuals;
};

DPPL_KERNEL double evaluate_kernel(const RegressionLikelihood model, const Evaluation out) {
  const std::ptrdiff_t n = model.n_rows;
  Doubles total{};
  for (int block = 0; block < n / kLanes; ++block) {
    Doubles highest = Doubles{} - kInfinity;
    for (int k = 0, cell = 0; k < model.n_clusters; ++k) {
      Doubles logit = Doubles{} + out.offsets[k];
      for (int j = 0; j < model.n_columns; ++j)
        logit += doubles_at(model.x + j * n, block) * out.coefficients[cell++];
      doubles_at(out.residuals + k * n, block) = logit;
      replace_where(logit > highest, highest, logit);
    }
    Doubles prior_sum{};
    Doubles joint_sum{};
    for (int k = 0; k < model.n_clusters; ++k) {
      Doubles prior = doubles_at(out.residuals + k * n, block) - highest;
      take_exp(prior);
      prior_sum += doubles_at(out.residuals + k * n, block) = prior;
      joint_sum += doubles_at(out.posterior + k * n, block) =
          prior * doubles_at(model.likelihoods + k * n, block);
    }
    clamp_below(joint_sum, kMinWeight * kMinWeight);
    const Doubles prior_scale = 1 / prior_sum;
    const Doubles joint_scale = 1 / joint_sum;
    const Doubles counts = doubles_at(model.counts, block);
    for (int k = 0, cell = 0; k < model.n_clusters; ++k) {
      const Doubles posterior = doubles_at(out.posterior + k * n, block) *= joint_scale;
      const Doubles residual = posterior - doubles_at(out.residuals + k * n, block) * prior_scale;
      doubles_at(out.residuals + k * n, block) = residual;
      const Doubles score = counts * residual;
      for (int j = 0; j < model.n_columns; ++j)
        doubles_at(out.gradient_lanes, cell++) += score * doubles_at(model.x + j * n, block);
    }
    Doubles evidence = joint_sum * prior_scale;
    take_log(evidence);
    total += counts * evidence;
  }
  return (total[0] + total[1]) + (total[2] + total[3]);
}

}  // namespace

double RegressionLikelihood::evaluate(const double* const coefficients, double* const gradient,
                                      double* const posterior, double* const residuals) const {
  std::vector<double> offsets(n_clusters);
  for (int k = 0; k < n_clusters; ++k) offsets[k] = std::log(floored(shares[k]));
  std::vector<double> lanes(offsets.size() * n_columns * kLanes);
  const double total = run_vectorised<evaluate_kernel>(
      *this, Evaluation{offsets.data(), coefficients, lanes.data(), posterior, residuals});
  for (std::size_t i = 0; i < lanes.size(); i += kLanes)
    gradient[i / kLanes] = (lanes[i] + lanes[i + 1]) + (lanes[i + 2] + lanes[i + 3]);
  return total;
}

}  // namespace dppl::mixture
