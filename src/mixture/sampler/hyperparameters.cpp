#include <algorithm>
#include <cmath>

#include "common/random/slice_sampler.h"
#include "mixture/sampler/beta_density.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture {

void draw_alpha(State& state, const Settings& settings, const int n_users, Rng& rng) {
  if (!settings.learn_alpha) return;
  const auto log_density = [&](const double log_alpha) {
    const PartitionPrior prior{std::exp(log_alpha), state.prior.max_components};
    if (prior.alpha == 0) return -kInfinity;
    double total = (settings.alpha_shape + count_of(state.components)) * log_alpha -
                   settings.alpha_rate * prior.alpha - log_rising(prior.alpha, n_users);
    if (prior.max_components > 0) {
      for (const Component& component : state.components) total += prior.log_growth(component.size);
    }
    return total;
  };
  state.prior.alpha = std::exp(slice_sample(std::log(state.prior.alpha), 1, log_density, rng));
}

void draw_alpha(Chain& chain) { draw_alpha(chain, chain.settings, chain.data.n_users, chain.rng); }

void draw_beta(Chain& chain) {
  chain.begin_update(Current::kStatistics, Current::kStatistics);
  if (!chain.settings.learn_beta) return;
  move_beta(chain, slice_sample(std::log(chain.beta), chain.tuning.beta_step, LogBetaDensity(chain),
                                chain.rng));
}

}  // namespace dppl::mixture
