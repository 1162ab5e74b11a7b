#include "mixture/panel/exposures.h"

#include <algorithm>
#include <cmath>

namespace dppl::mixture::panel {

double ExposureSampler::draw(const int user, const double* const weights, const double theta,
                             int* const order, double* const exposures, Rng& rng) {
  std::fill_n(exposures, data_.cells.size(user), 0);
  LogProduct probability;
  double log_probability = 0;
  const auto observe = [&](const double chance, const int count) {
    if (count == 1) {
      probability.multiply(chance);
    } else {
      log_probability += count * std::log(chance);
    }
  };

  for (int list = data_.first_list[user]; list < data_.first_list[user + 1]; ++list) {
    const auto [n_chosen, count, has_ties] = data_.shapes[list];
    const int size = data_.lists.size(list);
    if (size == 2) {
      const int winner = data_.lists[list].item[0];
      const int loser = data_.lists[list].item[1];
      const double mean_time = 1 / (weights[winner] + theta * weights[loser]);
      const double time = (count == 1 ? rng.exponential() : rng.gamma(count)) * mean_time;
      exposures[winner] += time;
      exposures[loser] += theta * time;
      observe(weights[winner] * mean_time, count);
      continue;
    }

    int* const latent =
        has_ties ? order + (data_.lists.start[list] - data_.first_entry(user)) : nullptr;
    const int* const cells = latent != nullptr ? latent : data_.lists[list].item;
    double last_mass = 0;
    for (int k = n_chosen; k < size; ++k) last_mass += weights[cells[k]];
    list_weights_.set(PlackettLuce(), {cells, n_chosen},
                      [&](const int k) { return weights[cells[k]]; });
    list_weights_.set_rest(last_mass);
    if (count_of(times_) < n_chosen) times_.resize(n_chosen);
    for (int k = 0; k < n_chosen; ++k) {
      const double mean_time = 1 / list_weights_.remaining(k);
      times_[k] = (count == 1 ? rng.exponential() : rng.gamma(count)) * mean_time;
      observe(list_weights_.weight(k) * mean_time, count);
    }
    if (latent != nullptr)
      ties_.reorder(list_weights_, latent, data_.lists.ties(list), times_.data(), rng);

    double elapsed = 0;
    for (int k = 0; k < n_chosen; ++k) exposures[cells[k]] += elapsed += times_[k];
    for (int k = n_chosen; k < size; ++k) exposures[cells[k]] += elapsed;
  }
  if (data_.n_draws[user] > 0) log_probability += data_.n_draws[user] * std::log(theta * theta - 1);
  return log_probability + probability.log();
}

}  // namespace dppl::mixture::panel
