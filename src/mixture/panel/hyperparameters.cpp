#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

#include "common/random/slice_sampler.h"
#include "mixture/panel/chain.h"
#include "mixture/sampler/beta_density.h"

namespace dppl::mixture::panel {
namespace {

// A few standard deviations of a parameter about which there is this much information.
double slice_width(const double information) { return 4 / std::sqrt(4 + information); }

}  // namespace

// Two equal items draw with probability (theta - 1) / (theta + 1), whose prior is uniform. The
// slice is on its log odds.
void draw_theta(Chain& chain) {
  if (!chain.panel.has_draws()) return;
  const Data& data = chain.data;
  std::vector<double> odds;
  std::vector<std::pair<double, int>> counted_odds;
  double n_pairs = 0;
  for (int user = 0; user < data.n_users(); ++user) {
    const double* const weights = chain.weights.data() + data.first_cell(user);
    for (int list = data.first_list[user]; list < data.first_list[user + 1]; ++list) {
      const List pair = data.lists[list];
      if (pair.size != 2) continue;
      const double against = weights[pair.item[1]] / weights[pair.item[0]];
      const int count = data.shapes[list].count;
      if (count == 1) {
        odds.push_back(against);
      } else {
        counted_odds.emplace_back(against, count);
      }
      n_pairs += count;
    }
  }
  const double n_draws = std::accumulate(data.n_draws.begin(), data.n_draws.end(), 0.0);
  const auto theta_at = [](const double log_odds) { return 1 + 2 * std::exp(log_odds); };
  const auto log_density = [&](const double log_odds) {
    chain.job.checkpoint();
    const double theta = theta_at(log_odds);
    LogProduct product;
    for (const double against : odds) product.multiply(1 + theta * against);
    double total = log_odds - 2 * std::log1p(std::exp(log_odds)) +
                   n_draws * std::log(theta * theta - 1) - product.log();
    for (const auto& [against, count] : counted_odds) total -= count * std::log1p(theta * against);
    return total;
  };
  const double width = slice_width(n_draws * (1 - 2 * n_draws / n_pairs));
  chain.panel.theta =
      theta_at(slice_sample(std::log((chain.panel.theta - 1) / 2), width, log_density, chain.rng));
}

void draw_kappa(Chain& chain) {
  if (!chain.panel.is_personal()) return;
  const Data& data = chain.data;
  const WeightRows weights = chain.columns.weights();
  chain.collapsed.clear();
  for (int user = 0; user < data.n_users(); ++user) {
    for (std::size_t cell = data.first_cell(user); cell < data.first_cell(user + 1); ++cell) {
      chain.collapsed.add(data.n_chosen[cell], weights[data.cells.item[cell]][chain.label[user]] *
                                                   chain.exposures[cell]);
    }
  }
  const auto log_density = [&](const double log_kappa) {
    chain.job.checkpoint();
    const double kappa = std::exp(log_kappa);
    const double deviation =
        (log_kappa - chain.settings.log_kappa_mean) / chain.settings.log_kappa_sd;
    return chain.collapsed.log_density(kappa, kappa) - deviation * deviation / 2;
  };
  constexpr double kInformationPerCell = 0.02;
  const double width = slice_width(kInformationPerCell * count_of(data.n_chosen));
  chain.panel.kappa =
      std::exp(slice_sample(std::log(chain.panel.kappa), width, log_density, chain.rng));
}

void draw_beta(Chain& chain) {
  if (!chain.settings.learn_beta) return;
  chain.collapsed.clear();
  double n_cells = 0;
  for (const Component& component : chain.components) {
    chain.collapsed.add(component, chain.data.model);
    n_cells += count_of(component.cells);
  }
  const auto log_density = [&](const double log_beta) {
    const double beta = std::exp(log_beta);
    return chain.collapsed.log_density(beta, beta / chain.beta) +
           chain.settings.log_beta_prior(log_beta);
  };
  move_beta(chain,
            slice_sample(std::log(chain.beta), slice_width(n_cells / 4), log_density, chain.rng));
}

}  // namespace dppl::mixture::panel
