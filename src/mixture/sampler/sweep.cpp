#include "mixture/sampler/updates.h"

namespace dppl::mixture {

double sweep(Chain& chain) {
  draw_alpha(chain);
  draw_beta(chain);
  draw_all_weights(chain);
  const auto attempts = static_cast<int>(chain.settings.split_merge + chain.rng.uniform());
  for (int attempt = 0; attempt < attempts; ++attempt) split_or_merge(chain);
  const double common_log_likelihood = reassign_common_users(chain);
  draw_times(chain);
  const double rare_log_likelihood = reassign_rare_users(chain);
  return common_log_likelihood + rare_log_likelihood + chain.data.log_tie_orders;
}

}  // namespace dppl::mixture
