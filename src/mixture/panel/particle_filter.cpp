#include "mixture/panel/particle_filter.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <utility>

namespace dppl::mixture::panel {
namespace {

// Returns the former sum.
double normalise(std::vector<double>& values) {
  const double total = std::accumulate(values.begin(), values.end(), 0.0);
  for (double& value : values) value /= total;
  return total;
}

}  // namespace

// Components get particles by the square roots of their shares, since a user may well be from a
// small one.
void ParticleFilter::start(const int user, const std::vector<std::vector<double>>& shares) {
  double total = 0;
  for (const std::vector<double>& some : shares) {
    for (const double share : some) total += std::sqrt(share);
  }
  weights_.clear();
  thetas_.clear();
  gammas_.clear();
  double n_due = 0.5;
  for (std::size_t d = 0; d < draws_.size(); ++d) {
    const auto [kappa, theta] = draws_[d].panel;
    for (std::size_t c = 0; c < shares[d].size(); ++c) {
      n_due += std::sqrt(shares[d][c]) / total * Options::kParticles;
      while (count_of(weights_) + 1 <= n_due) {
        weights_.push_back(std::sqrt(shares[d][c]));
        thetas_.push_back(theta);
        for (const int item : data_.cells[user])
          gammas_.push_back({kappa, kappa / draws_[d].columns.weights()[item][c]});
      }
    }
  }
  normalise(weights_);
}

// Draws each stage's time as the first of the items' arrivals, which are Lomax. At that time, each
// item is the one that arrived in proportion to its hazard.
double ParticleFilter::observe(const int list, const double theta, Gamma* const cells, Rng& rng) {
  const int size = data_.lists.size(list);
  const int n_chosen = data_.shapes[list].n_chosen;
  order_.assign(data_.lists[list].begin(), data_.lists[list].end());
  hazard_sums_.resize(size);
  const auto speed = [&](const int k) { return size == 2 && k == 1 ? theta : 1; };
  double probability = 1;
  for (int stage = 0; stage < n_chosen; ++stage) {
    double time = 1 / kMinWeight;
    for (int k = stage; k < size; ++k) {
      const Gamma& cell = cells[order_[k]];
      const double exponent = rng.exponential() / cell.shape;
      // expm1(x) is above x, so most late arrivals need no exponential.
      if (cell.rate * exponent < time * speed(k))
        time = std::min(time, cell.rate * std::expm1(exponent) / speed(k));
    }
    double sum = 0;
    for (int k = stage; k < size; ++k) {
      Gamma& cell = cells[order_[k]];
      cell.rate += time * speed(k);
      hazard_sums_[k] = sum += speed(k) * cell.shape / cell.rate;
    }
    const int end = end_of_tie(data_.lists.ties(list), n_chosen, stage);
    probability *= hazard_sums_[end - 1] / sum;
    if (end > stage + 1)
      std::swap(order_[stage],
                order_[stage + rng.from_running_sums(&hazard_sums_[stage], end - stage)]);
    cells[order_[stage]].shape += 1;
  }
  return probability;
}

void ParticleFilter::resample(const int n_cells, Rng& rng) {
  const int n = count_of(weights_);
  const std::vector<Gamma> gammas = std::exchange(gammas_, {});
  const std::vector<double> thetas = std::exchange(thetas_, {});
  gammas_.reserve(gammas.size());
  double n_due = rng.uniform();
  for (int particle = 0; particle < n; ++particle) {
    n_due = particle + 1 == n ? n : n_due + n * weights_[particle];
    while (count_of(thetas_) + 1 <= std::min<double>(n_due, n)) {
      thetas_.push_back(thetas[particle]);
      const auto first = gammas.begin() + static_cast<std::ptrdiff_t>(particle) * n_cells;
      gammas_.insert(gammas_.end(), first, first + n_cells);
    }
  }
  weights_.assign(n, 1.0 / n);
}

double ParticleFilter::log_probability(const int user,
                                       const std::vector<std::vector<double>>& shares, Rng& rng) {
  start(user, shares);
  const int n_cells = data_.cells.size(user);
  double total = 0;
  for (int list = data_.first_list[user]; list < data_.first_list[user + 1]; ++list) {
    const double concentration =
        std::inner_product(weights_.begin(), weights_.end(), weights_.begin(), 0.0);
    if (concentration * count_of(weights_) > 2) resample(n_cells, rng);
    const bool takes_draw_factor = list - data_.first_list[user] < data_.n_draws[user];
    for (std::size_t particle = 0; particle < weights_.size(); ++particle) {
      const double theta = thetas_[particle];
      const double probability = observe(list, theta, &gammas_[particle * n_cells], rng);
      weights_[particle] *=
          std::max(probability, std::numeric_limits<double>::min() * Options::kParticles) *
          (takes_draw_factor ? theta * theta - 1 : 1);
    }
    total += std::log(normalise(weights_));
  }
  return total;
}

}  // namespace dppl::mixture::panel
