#include "mixture/comparisons/pairwise.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "common/quantiles.h"

namespace dppl::mixture {
namespace {

// The ratio of two users' factors has a smooth density in its logarithm, where the trapezoid rule
// converges geometrically. These steps and tails give about seven digits.
class FactorRatio {
 public:
  explicit FactorRatio(const double kappa) {
    constexpr double kNegligible = 1e-8;
    const double step = std::min(0.8, std::sqrt(1 / kappa));
    for (int node = 1; kappa > 0; ++node) {
      const double density = std::pow(std::cosh(node * step / 2), -2 * kappa);
      if (density < kNegligible || node * step > -std::log(kMinWeight)) break;
      nodes_.push_back({std::exp(node * step), density});
      nodes_.push_back({std::exp(-node * step), density});
      total_ += 2 * density;
    }
  }

  // The chance of a win, for the component's odds against it.
  double win_probability(const double odds) const {
    double sum = 0;
    for (const auto& [ratio, density] : nodes_) sum += density / (1 + odds * ratio);
    return sum / total_;
  }

 private:
  struct Node {
    double ratio;
    double density;
  };

  std::vector<Node> nodes_{{1, 1}};
  double total_ = 1;
};

}  // namespace

void PairTable::set(const int group, const int a, const int b, std::vector<double>& ahead,
                    std::vector<double>& behind) const {
  const std::size_t first = static_cast<std::size_t>(group) * n_items * n_items;
  const auto summarise = [&](const std::size_t at, std::vector<double>& values) {
    probability[at] = std::accumulate(values.begin(), values.end(), 0.0) / count_of(values);
    const Interval interval = central_interval(values.data(), values.size(), level);
    lower[at] = interval.lower;
    upper[at] = interval.upper;
  };
  const std::size_t forward = first + static_cast<std::size_t>(a) * n_items + b;
  const std::size_t back = first + static_cast<std::size_t>(b) * n_items + a;
  summarise(forward, ahead);
  if (!behind.empty()) {
    summarise(back, behind);
    return;
  }
  probability[back] = 1 - probability[forward];
  lower[back] = 1 - upper[forward];
  upper[back] = 1 - lower[forward];
}

void compare_pairs(const ComponentDraws& draws, const Population& population, const int group,
                   const PairTable& table, const ExecutionContext& context) {
  if (population.n_draws() == 0) return;
  std::vector<FactorRatio> ratios;
  for (const int draw : population.draw) ratios.emplace_back(draws.panel[draw].kappa);
  const auto wins = [&](const int a, const int b, std::vector<double>& values) {
    values.assign(population.n_draws(), 0);
    for (int d = 0; d < population.n_draws(); ++d) {
      const double theta = draws.panel[population.draw[d]].theta;
      for (int member = population.first_member[d]; member < population.first_member[d + 1];
           ++member) {
        const int point = population.point[member];
        values[d] += population.share[member] *
                     ratios[d].win_probability(theta * draws.weights_of(b)[point] /
                                               draws.weights_of(a)[point]);
      }
    }
  };
  context.for_each(draws.n_items, [&](const int a) {
    std::vector<double> ahead;
    std::vector<double> behind;
    for (int b = 0; b < a; ++b) {
      context.job.checkpoint();
      wins(a, b, ahead);
      if (draws.panel[0].has_draws()) wins(b, a, behind);
      table.set(group, a, b, ahead, behind);
    }
  });
}

void compare_pairs(const UserDraws& draws, const int group, const PairTable& table) {
  const std::vector<double>& weights = draws.weights;
  const std::vector<double>& thetas = draws.thetas;
  const std::size_t n = thetas.size();
  std::vector<double> ahead(n);
  std::vector<double> behind(thetas[0] > 1 ? n : 0);
  const auto wins = [&](const int a, const int b, std::vector<double>& values) {
    for (std::size_t d = 0; d < values.size(); ++d)
      values[d] = weights[a * n + d] / (weights[a * n + d] + thetas[d] * weights[b * n + d]);
  };
  for (int a = 0; a < table.n_items; ++a) {
    for (int b = 0; b < a; ++b) {
      wins(a, b, ahead);
      wins(b, a, behind);
      table.set(group, a, b, ahead, behind);
    }
  }
}

}  // namespace dppl::mixture
