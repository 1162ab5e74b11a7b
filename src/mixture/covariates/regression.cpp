#include "mixture/covariates/regression.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "common/simd/vector_math.h"
#include "mixture/covariates/horseshoe.h"
#include "mixture/covariates/likelihood.h"
#include "mixture/options.h"
#include "mixture/plackett_luce/model.h"

namespace dppl::mixture {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using MatrixView = Eigen::Map<const MatrixXd>;
using VectorView = Eigen::Map<const VectorXd>;

// Rows by columns, and each row's users. Rows without users fill up the last vector.
struct PaddedDesign {
  explicit PaddedDesign(const Design& design)
      : n_rows(count_of(design.counts)),
        x(MatrixXd::Zero(round_up(n_rows), count_of(design.term))),
        counts(VectorXd::Zero(x.rows())) {
    x.topRows(n_rows) = MatrixView(design.values, x.cols(), n_rows).transpose();
    counts.head(n_rows) = VectorView(design.counts.data(), n_rows);
  }

  int n_rows;
  MatrixXd x;
  VectorXd counts;
};

// Replaces each row of logits with its exponentials times the shares, up to a factor.
void tilt_shares(MatrixXd& logits, const double* const shares) {
  for (Eigen::Index k = 0; k < logits.cols(); ++k)
    logits.col(k).array() += std::log(floored(shares[k]));
  const VectorXd highest = logits.rowwise().maxCoeff();
  logits = (logits.colwise() - highest).array().max(std::log(kMinWeight)).exp();
}

class Regression {
 public:
  Regression(const Design& design, const PaddedDesign& padded, const int n_clusters,
             LikelihoodUpdate update, const Rng& rng)
      : design_(design),
        x_(padded.x),
        counts_(padded.counts),
        update_(std::move(update)),
        rng_(rng),
        prior_(design.term),
        coefficients_(MatrixXd::Zero(x_.cols(), n_clusters)),
        likelihood_(x_, counts_, n_clusters),
        gradient_(coefficients_) {}

  // Returns the acceptance probability of the Hamiltonian move.
  double sweep(const int snapshot, const bool measures_information) {
    update_(snapshot, {count_of(design_.term), design_.values, coefficients_.data()}, clusters_,
            rng_);
    likelihood_.set_clusters(clusters_);
    draw_scales();
    double log_density = evaluate(coefficients_);
    for (int i = 0; i < std::min(prior_.n_terms(), Options::kMaxRescalings); ++i)
      log_density = rescale(log_density);
    if (!has_gradient_) evaluate(coefficients_);
    if (measures_information) measure_information();
    return move(log_density);
  }

  void tune(const double acceptance) {
    step_ = std::clamp(step_ * std::exp(acceptance - Options::kRegressionAcceptance),
                       Options::kMinLeapfrogStep, 1.0);
  }

  const MatrixXd& coefficients() const { return coefficients_; }
  const std::vector<double>& shares() const { return clusters_.shares; }
  Eigen::MatrixXf memberships() const { return likelihood_.memberships(coefficients_); }

 private:
  // The likelihood sees only differences between clusters, so their mean follows its prior.
  void draw_scales() {
    const int n_clusters = static_cast<int>(coefficients_.cols());
    coefficients_.colwise() -= coefficients_.rowwise().mean().eval();
    const VectorXd sums = coefficients_.rowwise().squaredNorm();
    prior_.draw_scales({sums.data(), sums.data() + sums.size()}, n_clusters - 1, rng_);
    set_precision();
    for (int column = 0; column < precision_.size(); ++column)
      coefficients_.row(column).array() +=
          rng_.normal() / std::sqrt(precision_[column] * n_clusters);
  }

  void set_precision() {
    precision_.resize(coefficients_.rows());
    for (int column = 0; column < precision_.size(); ++column)
      precision_[column] = 1 / prior_.variance(column);
  }

  // Many coefficients pin their scale, so this Metropolis step moves both together. It leaves the
  // coefficients over their scales as they are. Returns the new log density.
  double rescale(const double log_density) {
    const int term = rng_.below(prior_.n_terms() + 1) - 1;
    const double step = Options::kRescalingStep * rng_.normal();
    const double log_prior_ratio = prior_.rescale(term, step);
    const VectorXd former = precision_;
    set_precision();
    const MatrixXd proposal =
        former.cwiseQuotient(precision_).cwiseSqrt().asDiagonal() * coefficients_;
    const double proposed_density = evaluate(proposal);
    has_gradient_ = rng_.accept(proposed_density - log_density + log_prior_ratio);
    if (has_gradient_) {
      coefficients_ = proposal;
      return proposed_density;
    }
    prior_.rescale(term, -step);
    precision_ = former;
    return log_density;
  }

  // Returns the log density, and sets its gradient.
  double evaluate(const MatrixXd& coefficients) {
    has_gradient_ = true;
    const double log_likelihood = likelihood_.evaluate(coefficients, gradient_);
    const MatrixXd pull = precision_.asDiagonal() * coefficients;
    gradient_ -= pull;
    return log_likelihood - pull.cwiseProduct(coefficients).sum() / 2;
  }

  // For each cluster, the outer products of the users' scores.
  void measure_information() {
    const Eigen::MatrixXf residuals = likelihood_.residuals(coefficients_);
    const VectorXd roots = counts_.cwiseSqrt();
    information_.clear();
    for (Eigen::Index k = 0; k < coefficients_.cols(); ++k) {
      const MatrixXd scores = residuals.col(k).cast<double>().cwiseProduct(roots).asDiagonal() * x_;
      information_.emplace_back(scores.transpose() * scores);
    }
  }

  // A Hamiltonian move, in coordinates that the information and the prior make about standard
  // normal. There, a quarter turn gives an independent draw.
  double move(const double log_density) {
    std::vector<Eigen::LLT<MatrixXd>> roots;
    for (MatrixXd mass : information_) {
      mass.diagonal() += precision_;
      roots.emplace_back(mass);
    }
    MatrixXd position = coefficients_;
    MatrixXd momentum =
        MatrixXd::NullaryExpr(position.rows(), position.cols(), [&] { return rng_.normal(); });
    const double start_energy = momentum.squaredNorm() / 2 - log_density;
    const int n_steps =
        std::min(static_cast<int>(std::ceil(kPi / 2 / step_)), Options::kMaxRegressionSteps);
    const double step =
        std::min(step_, kPi / 2 / n_steps) * (1 - Options::kStepJitter * rng_.uniform());
    const auto push = [&] {
      for (int k = 0; k < count_of(roots); ++k)
        momentum.col(k) += step / 2 * roots[k].matrixL().solve(gradient_.col(k));
    };
    double end_density = log_density;
    for (int i = 0; i < n_steps; ++i) {
      push();
      for (int k = 0; k < count_of(roots); ++k)
        position.col(k) += step * roots[k].matrixU().solve(momentum.col(k));
      end_density = evaluate(position);
      push();
    }
    const double log_ratio = start_energy - (momentum.squaredNorm() / 2 - end_density);
    if (rng_.accept(log_ratio)) coefficients_ = position;
    return std::isnan(log_ratio) ? 0 : std::exp(std::min(log_ratio, 0.0));
  }

  const Design& design_;
  const MatrixXd& x_;
  const VectorXd& counts_;
  LikelihoodUpdate update_;
  Rng rng_;
  Horseshoe prior_;
  MatrixXd coefficients_;  // Columns by clusters.
  VectorXd precision_;
  std::vector<MatrixXd> information_;
  double step_ = Options::kFirstLeapfrogStep;

  ClusterLikelihoods clusters_;
  RegressionLikelihood likelihood_;
  MatrixXd gradient_;
  bool has_gradient_ = false;  // Within a sweep: is it that of the present coefficients?
};

}  // namespace

RegressionDraws regress_membership(const Design& design, const RegressionPlan& plan,
                                   const std::function<LikelihoodUpdate()>& make_update,
                                   const ExecutionContext& context) {
  const PaddedDesign padded(design);
  const std::size_t n_draws =
      std::size_t{1} * plan.n_chains * plan.snapshots_per_chain * plan.draws_per_snapshot;
  const std::size_t n_coefficients = design.term.size() * plan.n_clusters;
  RegressionDraws draws{std::vector<double>(n_draws * n_coefficients),
                        std::vector<double>(n_draws * plan.n_clusters),
                        std::vector<double>(design.counts.size() * plan.n_clusters)};
  std::vector<MatrixXd> memberships(plan.n_chains, MatrixXd::Zero(padded.n_rows, plan.n_clusters));
  context.for_each(plan.n_chains, [&](const int chain) {
    Regression regression(design, padded, plan.n_clusters, make_update(), Rng(plan.seed, chain));
    const int first = chain * plan.snapshots_per_chain;
    for (int i = 0; i < Options::kRegressionWarmup; ++i) {
      context.job.checkpoint();
      regression.tune(regression.sweep(first, i % Options::kSweepsPerInformation == 0));
    }
    for (int snapshot = first; snapshot < first + plan.snapshots_per_chain; ++snapshot) {
      for (int i = -Options::kDiscardedPerSnapshot; i < plan.draws_per_snapshot; ++i) {
        context.job.checkpoint();
        regression.sweep(snapshot, i == -Options::kDiscardedPerSnapshot);
        if (i < 0) continue;
        const std::size_t draw = static_cast<std::size_t>(snapshot) * plan.draws_per_snapshot + i;
        std::copy_n(regression.coefficients().data(), n_coefficients,
                    &draws.coefficients[draw * n_coefficients]);
        std::copy_n(regression.shares().begin(), plan.n_clusters,
                    &draws.shares[draw * plan.n_clusters]);
        memberships[chain] += regression.memberships().topRows(padded.n_rows).cast<double>();
      }
    }
  });
  Eigen::Map<MatrixXd> mean(draws.probabilities.data(), plan.n_clusters, padded.n_rows);
  for (const MatrixXd& sum : memberships) mean += sum.transpose() / static_cast<double>(n_draws);
  return draws;
}

std::vector<double> adjusted_shares(const Design& design, const std::vector<Variable>& variables,
                                    const RegressionDraws& draws, const int n_clusters,
                                    const ExecutionContext& context) {
  const PaddedDesign padded(design);
  const MatrixXd& x = padded.x;
  const VectorXd parts = padded.counts / padded.counts.sum();
  const int n_draws = count_of(draws.shares) / n_clusters;
  std::size_t n_levels = 0;
  for (const Variable& variable : variables)
    n_levels += variable.levels.size() / variable.n_columns;
  std::vector<double> result(n_levels * n_clusters * n_draws);
  const std::vector<double> ones(n_clusters, 1);
  context.for_each(n_draws, [&](const int draw) {
    const std::size_t first = static_cast<std::size_t>(draw) * n_clusters;
    const MatrixView coefficients(&draws.coefficients[first * x.cols()], x.cols(), n_clusters);
    const MatrixXd logits = x * coefficients;
    std::size_t at = draw;
    for (const auto& [first_column, n_columns, values] : variables) {
      const MatrixXd own = coefficients.middleRows(first_column, n_columns);
      MatrixXd others = logits - x.middleCols(first_column, n_columns) * own;
      tilt_shares(others, &draws.shares[first]);
      MatrixXd levels =
          MatrixView(values.data(), n_columns, count_of(values) / n_columns).transpose() * own;
      tilt_shares(levels, ones.data());
      const MatrixXd scaled_parts =
          parts.asDiagonal() * (others * levels.transpose()).cwiseInverse();
      const MatrixXd shares = (others.transpose() * scaled_parts).cwiseProduct(levels.transpose());
      for (Eigen::Index i = 0; i < shares.size(); ++i, at += n_draws) result[at] = shares.data()[i];
    }
  });
  return result;
}

}  // namespace dppl::mixture
