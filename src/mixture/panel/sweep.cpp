#include "mixture/panel/chain.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture::panel {

double sweep(Chain& chain) {
  draw_component_weights(chain);
  draw_theta(chain);
  const double log_likelihood = draw_times(chain);
  draw_kappa(chain);
  reassign_users(chain);
  draw_factors(chain);
  draw_beta(chain);
  draw_alpha(chain, chain.settings, chain.data.n_users() * chain.data.user_size, chain.rng);
  return log_likelihood;
}

}  // namespace dppl::mixture::panel
