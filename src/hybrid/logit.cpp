#include "hybrid/logit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "common/lists.h"
#include "common/numerics.h"
#include "hybrid/inverse.h"

namespace dppl::hybrid {
namespace {

constexpr int kFolds = 8;
constexpr int kMaxSteps = 40;
// Newton's method stops when a step promises less than this many nats.
constexpr double kTolerance = 0.5;
// A weaker prior has to gain this many nats on held-out choices.
constexpr double kLeastGain = 2;

// A log-likelihood, its gradient, and the lower triangle of minus its Hessian.
struct Curve {
  explicit Curve(const int n) : slope(n), bend(n) {}

  void add(const Curve& other, const double sign) {
    value += sign * other.value;
    for (int k = 0; k < bend.size; ++k) slope[k] += sign * other.slope[k];
    for (int k = 0; k < count_of(bend.values); ++k) bend.values[k] += sign * other.bend.values[k];
  }

  double value = 0;
  std::vector<double> slope;
  Square<double> bend;
};

DPPL_KERNEL void sum_scores(float* const scores, const Choice* const choice,
                            const double* const weights) {
  for (int feature = 0; feature < choice->n_features; ++feature) {
    double weight = 0;
    for (int c = 0; c < count_of(choice->context); ++c) {
      weight += weights[c * choice->n_features + feature] * choice->context[c];
    }
    add_scaled(scores, (*choice)[feature], static_cast<float>(weight), choice->width());
  }
}

double log_likelihood(const Choice& choice, const std::vector<double>& log_chance) {
  return std::inner_product(log_chance.begin(), log_chance.end(), choice.picks.begin(), 0.0);
}

// Adds the derivatives for one choice. They are those of its features, times its contexts.
DPPL_KERNEL void add_derivatives(Curve* const curve, const Choice* const choice,
                                 const double* const log_chance) {
  const int n = choice->n_features;
  const int width = choice->width();
  const double n_picks = choice->total_picks();
  std::vector<float> chance(width);
  std::vector<float> surprise(width);
  for (int k = 0; k < choice->n_options; ++k) {
    chance[k] = std::exp(static_cast<float>(std::max(log_chance[k], -40.0)));
    surprise[k] = choice->picks[k] - static_cast<float>(n_picks) * chance[k];
  }
  // Centred first, so that the covariance cannot cancel to a negative one.
  Choice centred = *choice;
  std::vector<float> weighted(width);
  Square<double> covariance(n);
  for (int f = 0; f < n; ++f) {
    const float mean = dot(centred[f], chance.data(), width);
    for (int k = 0; k < width; k += kFloatLanes) {
      floats_at(centred[f] + k) -= mean;
      floats_at(&weighted[k]) = floats_at(centred[f] + k) * floats_at(&chance[k]);
    }
    for (int g = 0; g <= f; ++g) {
      covariance[f][g] = covariance[g][f] = n_picks * dot(weighted.data(), centred[g], width);
    }
  }
  for (int f = 0; f < n; ++f) {
    const double slope = dot(centred[f], surprise.data(), width);
    for (int c = 0; c < count_of(choice->context); ++c) {
      curve->slope[c * n + f] += slope * choice->context[c];
      for (int d = 0; d <= c; ++d) {
        const double both = choice->context[c] * choice->context[d];
        double* const row = curve->bend[c * n + f] + std::ptrdiff_t{d} * n;
        int g = 0;
        for (; g + 4 <= n; g += 4) doubles_at(row + g) += both * doubles_at(covariance[f] + g);
        for (; g < n; ++g) row[g] += both * covariance[f][g];
      }
    }
  }
}

// Calls visit(fold, choice) for each choice with a pick. A fold is one thread's, in a fixed order.
template <typename Visit>
void each_picked(const std::vector<Choice>& choices, const ExecutionContext& work,
                 const Visit& visit) {
  work.for_each(kFolds, [&](const int fold) {
    for (int k = fold; k < count_of(choices); k += kFolds) {
      if (choices[k].total_picks() > 0) visit(fold, choices[k]);
    }
  });
}

// The likelihood around some weights.
struct Point {
  Point(const std::vector<Choice>& choices, Weights at, const ExecutionContext& work)
      : weights(std::move(at)), all(count_of(weights)), folds(kFolds, all) {
    each_picked(choices, work, [&](const int fold, const Choice& choice) {
      const std::vector<double> log_chance = log_chances(choice, weights);
      folds[fold].value += log_likelihood(choice, log_chance);
      run_vectorised<add_derivatives>(&folds[fold], &choice, log_chance.data());
    });
    for (const Curve& fold : folds) all.add(fold, 1);
  }

  Weights weights;
  Curve all;
  std::vector<Curve> folds;
};

struct Prior {
  Curve posterior(Curve curve, const Weights& weights) const {
    for (int k = 0; k < count_of(weights); ++k) {
      const double offset = weights[k] - centre[k];
      curve.value -= precision * offset * offset / 2;
      curve.slope[k] -= precision * offset;
      curve.bend[k][k] += precision;
    }
    return curve;
  }

  const Weights& centre;
  double precision;
};

Weights newton_step(Curve curve) {
  invert_small(curve.bend);
  Weights step(curve.slope.size());
  for (int k = 0; k < count_of(step); ++k) {
    step[k] = std::inner_product(curve.slope.begin(), curve.slope.end(), curve.bend[k], 0.0);
  }
  return step;
}

Weights moved(Weights weights, const Weights& step, const double length) {
  for (int k = 0; k < count_of(weights); ++k) weights[k] += length * step[k];
  return weights;
}

void climb(Point& point, const std::vector<Choice>& choices, const Prior& prior,
           const ExecutionContext& work) {
  double length = 1;
  for (int attempt = 0; attempt < kMaxSteps; ++attempt) {
    const Curve here = prior.posterior(point.all, point.weights);
    const Weights step = newton_step(here);
    if (std::inner_product(step.begin(), step.end(), here.slope.begin(), 0.0) < 2 * kTolerance) {
      return;
    }
    Point next(choices, moved(point.weights, step, length), work);
    if (prior.posterior(next.all, next.weights).value > here.value) {
      point = std::move(next);
      length = 1;
    } else {
      length /= 3;
    }
  }
}

// From near the mode, one more step reaches it, and one step without a fold reaches that mode.
LogitFit finish(const Point& point, const Prior& prior) {
  const Curve all = prior.posterior(point.all, point.weights);
  LogitFit fit{moved(point.weights, newton_step(all), 1), {}};
  for (const Curve& fold : point.folds) {
    Curve rest = all;
    rest.add(fold, -1);
    fit.by_fold.push_back(moved(point.weights, newton_step(rest), 1));
  }
  return fit;
}

double held_out_log_likelihood(const std::vector<Choice>& choices, const LogitFit& fit,
                               const ExecutionContext& work) {
  std::vector<double> sums(kFolds);
  each_picked(choices, work, [&](const int fold, const Choice& choice) {
    sums[fold] += log_likelihood(choice, log_chances(choice, fit.by_fold[fold]));
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace

std::vector<float> scores_of(const Choice& choice, const Weights& weights) {
  std::vector<float> scores(choice.width());
  run_vectorised<sum_scores>(scores.data(), &choice, weights.data());
  return scores;
}

std::vector<double> log_chances(const Choice& choice, const Weights& weights) {
  if (choice.n_options == 0) return {};
  const std::vector<float> scores = scores_of(choice, weights);
  std::vector<double> result(scores.begin(), scores.begin() + choice.n_options);
  const double highest = *std::max_element(result.begin(), result.end());
  double total = 0;
  for (const double score : result) total += std::exp(static_cast<float>(score - highest));
  const double log_total = highest + std::log(total);
  for (double& score : result) score -= log_total;
  return result;
}

LogitFit fit_logit(const std::vector<Choice>& choices, const Weights& centre,
                   const std::vector<double>& precisions, const ExecutionContext& work) {
  Point point(choices, centre, work);
  LogitFit best{centre, {centre}};
  double best_value = -kInfinity;
  for (const double precision : precisions) {
    const Prior prior{centre, precision};
    climb(point, choices, prior, work);
    LogitFit fit = finish(point, prior);
    const double value = held_out_log_likelihood(choices, fit, work);
    if (!(value > best_value + kLeastGain)) break;
    best = std::move(fit);
    best_value = value;
  }
  return best;
}

}  // namespace dppl::hybrid
