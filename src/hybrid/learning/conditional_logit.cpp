#include "hybrid/learning/conditional_logit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "common/lists.h"
#include "common/numerics.h"
#include "hybrid/algebra/cholesky.h"
#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

using options::kFolds;

// A log-likelihood, its gradient, and the lower triangle of minus its Hessian.
struct Objective {
  explicit Objective(const int n) : gradient(n), neg_hessian(n) {}

  void add(const Objective& other, const double sign) {
    value += sign * other.value;
    for (int k = 0; k < neg_hessian.size; ++k) gradient[k] += sign * other.gradient[k];
    for (int k = 0; k < count_of(neg_hessian.values); ++k)
      neg_hessian.values[k] += sign * other.neg_hessian.values[k];
  }

  double value = 0;
  std::vector<double> gradient;
  SquareMatrix<double> neg_hessian;
};

// Adds the derivatives for one choice. They are those of its features, times its covariates.
DPPL_KERNEL void add_derivatives(Objective* const objective, const Choice* const choice,
                                 const double* const log_probability) {
  const int n = choice->n_features;
  const int width = choice->width();
  const double n_chosen = choice->total_count();
  std::vector<float> probability(width);
  std::vector<float> residual(width);
  for (int k = 0; k < choice->n_alternatives; ++k) {
    probability[k] = std::exp(static_cast<float>(std::max(log_probability[k], -40.0)));
    residual[k] = choice->counts[k] - static_cast<float>(n_chosen) * probability[k];
  }
  // Centred first, so that the covariance cannot cancel to a negative one.
  Choice centred = *choice;
  std::vector<float> weighted(width);
  SquareMatrix<double> covariance(n);
  for (int f = 0; f < n; ++f) {
    const float mean = dot(centred[f], probability.data(), width);
    for (int k = 0; k < width; k += kFloatLanes) {
      floats_at(centred[f] + k) -= mean;
      floats_at(&weighted[k]) = floats_at(centred[f] + k) * floats_at(&probability[k]);
    }
    for (int g = 0; g <= f; ++g) {
      covariance[f][g] = covariance[g][f] = n_chosen * dot(weighted.data(), centred[g], width);
    }
  }
  for (int f = 0; f < n; ++f) {
    const double gradient = dot(centred[f], residual.data(), width);
    for (int c = 0; c < count_of(choice->covariates); ++c) {
      objective->gradient[c * n + f] += gradient * choice->covariates[c];
      for (int d = 0; d <= c; ++d) {
        const double both = choice->covariates[c] * choice->covariates[d];
        double* const row = objective->neg_hessian[c * n + f] + std::ptrdiff_t{d} * n;
        int g = 0;
        for (; g + 4 <= n; g += 4) doubles_at(row + g) += both * doubles_at(covariance[f] + g);
        for (; g < n; ++g) row[g] += both * covariance[f][g];
      }
    }
  }
}

// Calls visit(fold, choice) wherever something was chosen. One thread takes a fold, in order.
template <typename Visit>
void for_each_choice(const std::vector<Choice>& choices, const ExecutionContext& context,
                     const Visit& visit) {
  context.for_each(kFolds, [&](const int fold) {
    for (const Choice& choice : choices) {
      if (choice.fold == fold && choice.total_count() > 0) visit(fold, choice);
    }
  });
}

// Coefficients, and the log-likelihood's derivatives there, in all and by fold.
struct Iterate {
  Iterate(const std::vector<Choice>& choices, Coefficients at, const ExecutionContext& context)
      : coefficients(std::move(at)), all(count_of(coefficients)), folds(kFolds, all) {
    for_each_choice(choices, context, [&](const int fold, const Choice& choice) {
      const std::vector<double> log_probability =
          log_probabilities(choice, scores_of(choice, coefficients));
      folds[fold].value += log_likelihood(choice, log_probability);
      run_vectorised<add_derivatives>(&folds[fold], &choice, log_probability.data());
    });
    for (const Objective& fold : folds) all.add(fold, 1);
  }

  Coefficients coefficients;
  Objective all;
  std::vector<Objective> folds;
};

struct Prior {
  Objective posterior(Objective objective, const Coefficients& coefficients) const {
    for (int k = 0; k < count_of(coefficients); ++k) {
      const double offset = coefficients[k] - centre[k];
      objective.value -= precision * offset * offset / 2;
      objective.gradient[k] -= precision * offset;
      objective.neg_hessian[k][k] += precision;
    }
    return objective;
  }

  const Coefficients& centre;
  double precision;
};

Coefficients newton_step(const Objective& objective) {
  return cholesky_solve(objective.neg_hessian, objective.gradient);
}

Coefficients moved(Coefficients coefficients, const Coefficients& step, const double length) {
  for (int k = 0; k < count_of(coefficients); ++k) coefficients[k] += length * step[k];
  return coefficients;
}

void maximise(Iterate& iterate, const std::vector<Choice>& choices, const Prior& prior,
              const ExecutionContext& context) {
  double length = 1;
  for (int attempt = 0; attempt < options::kMaxNewtonSteps; ++attempt) {
    const Objective here = prior.posterior(iterate.all, iterate.coefficients);
    const Coefficients step = newton_step(here);
    if (std::inner_product(step.begin(), step.end(), here.gradient.begin(), 0.0) <
        2 * options::kNewtonTolerance) {
      return;
    }
    Iterate next(choices, moved(iterate.coefficients, step, length), context);
    if (prior.posterior(next.all, next.coefficients).value > here.value) {
      iterate = std::move(next);
      length = 1;
    } else {
      length /= options::kBacktrackingFactor;
    }
  }
}

// From near the mode, one Newton step gives it, and one step without a fold gives that fold's fit.
LogitFit fit_by_fold(const Iterate& iterate, const Prior& prior) {
  const Objective all = prior.posterior(iterate.all, iterate.coefficients);
  LogitFit fit{moved(iterate.coefficients, newton_step(all), 1), {}};
  for (const Objective& fold : iterate.folds) {
    Objective rest = all;
    rest.add(fold, -1);
    fit.by_fold.push_back(moved(iterate.coefficients, newton_step(rest), 1));
  }
  return fit;
}

double held_out_log_likelihood(const std::vector<Choice>& choices, const LogitFit& fit,
                               const ExecutionContext& context) {
  std::vector<double> sums(kFolds);
  for_each_choice(choices, context, [&](const int fold, const Choice& choice) {
    sums[fold] +=
        log_likelihood(choice, log_probabilities(choice, scores_of(choice, fit.by_fold[fold])));
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace

LogitFit fit_logit(const std::vector<Choice>& choices, const Coefficients& centre,
                   const std::vector<double>& precisions, const ExecutionContext& context) {
  Iterate iterate(choices, centre, context);
  LogitFit best{centre, std::vector<Coefficients>(kFolds, centre)};
  double best_value = -kInfinity;
  for (const double precision : precisions) {
    const Prior prior{centre, precision};
    maximise(iterate, choices, prior, context);
    LogitFit fit = fit_by_fold(iterate, prior);
    const double value = held_out_log_likelihood(choices, fit, context);
    if (!(value > best_value + options::kMinHeldOutGain)) break;
    best = std::move(fit);
    best_value = value;
  }
  return best;
}

}  // namespace dppl::hybrid
