#pragma once

#include <cmath>

#include "mixture/sampler/chain.h"

namespace dppl::mixture {

// The density of log(beta). A component's total mass is near M beta, and its times are near the
// inverse of that, so beta can move only if the times move with it. A singleton's list has the
// same probability for every beta: its times are integrated out, and draw_all_weights() does not
// use them.
class LogBetaDensity {
 public:
  explicit LogBetaDensity(Chain& chain) : chain_(chain) {
    chain.scratch.collapsed.clear();
    for (const Component& component : chain.components) {
      if (component.size > 1) chain.scratch.collapsed.add(component, chain.model);
    }
  }

  double operator()(const double log_beta) const {
    chain_.job.checkpoint();
    const double beta = std::exp(log_beta);
    return chain_.scratch.collapsed.log_density(beta, beta / chain_.beta) +
           chain_.settings.log_beta_prior(log_beta);
  }

 private:
  const Chain& chain_;
};

// Rescales the times too, as that density assumes.
inline void move_beta(State& state, const double log_beta) {
  const double beta = std::exp(log_beta);
  for (Component& component : state.components) component.prior_rate *= beta / state.beta;
  state.beta = beta;
}

}  // namespace dppl::mixture
