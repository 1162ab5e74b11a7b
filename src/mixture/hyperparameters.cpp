#include <algorithm>
#include <cmath>

#include "common/random/slice_sampler.h"
#include "mixture/collapsed.h"
#include "mixture/updates.h"

namespace dppl {
namespace {

// The density of log(beta). A cluster's total mass is near M beta, and its times are near the
// inverse of that, so beta can move only if the times move with it. A lone user's list has the
// same probability for every beta: its times are integrated out, and draw_all_weights() does not
// use them.
class LogBetaDensity {
 public:
  explicit LogBetaDensity(Chain& chain) : chain_(chain) {
    chain.collapsed.clear();
    for (const Cluster& cluster : chain.clusters) {
      if (cluster.size > 1) chain.collapsed.add(cluster, chain.catalogue);
    }
  }

  double operator()(const double log_beta) const {
    chain_.job.checkpoint();
    const double beta = std::exp(log_beta);
    return chain_.collapsed.log_density(beta, beta / chain_.beta) +
           chain_.settings.log_beta_prior(log_beta);
  }

 private:
  const Chain& chain_;
};

void move_beta(Chain& chain, const double log_beta) {
  const double beta = std::exp(log_beta);
  for (Cluster& cluster : chain.clusters) cluster.unit *= beta / chain.beta;
  chain.beta = beta;
}

}  // namespace

void draw_alpha(Chain& chain) {
  const MixtureSettings& settings = chain.settings;
  if (!settings.learn_alpha) return;
  const auto log_density = [&](const double log_alpha) {
    const PartitionPrior prior{std::exp(log_alpha), chain.prior.most_clusters};
    if (prior.alpha == 0) return -kInfinity;
    double total = (settings.alpha_shape + chain.n_clusters()) * log_alpha -
                   settings.alpha_rate * prior.alpha -
                   log_rising(prior.alpha, chain.data.n_users());
    if (prior.most_clusters > 0) {
      for (const Cluster& cluster : chain.clusters) total += prior.log_growth(cluster.size);
    }
    return total;
  };
  chain.prior.alpha =
      std::exp(slice_sample(std::log(chain.prior.alpha), 1, log_density, chain.rng));
}

void draw_beta(Chain& chain) {
  if (!chain.settings.learn_beta) return;
  move_beta(chain,
            slice_sample(std::log(chain.beta), chain.beta_step, LogBetaDensity(chain), chain.rng));
}

void fit_beta(Chain& chain) {
  if (!chain.settings.learn_beta) return;
  const LogBetaDensity density(chain);
  const double centre = chain.settings.log_beta_mean;
  const double reach = 6 * chain.settings.log_beta_sd;
  const double mode = find_maximum(density, centre - reach, centre + reach);
  constexpr double kNudge = 0.05;
  const double curvature =
      -(density(mode - kNudge) - 2 * density(mode) + density(mode + kNudge)) / (kNudge * kNudge);
  chain.beta_step = 4 / std::sqrt(std::max(curvature, 4.0));
  move_beta(chain, mode);
}

}  // namespace dppl
