#pragma once

#include "mixture/options.h"

namespace dppl::mixture {

// What the user may set: see dppl_fit() and dppl_control().
struct Settings {
  int max_components = 0;  // 0 for the Dirichlet process.
  bool learn_alpha = true;
  bool learn_beta = true;
  double alpha_shape = 1;  // alpha ~ Gamma(shape, rate).
  double alpha_rate = 1;
  double log_beta_mean = 0;  // log(beta) ~ Normal(mean, sd).
  double log_beta_sd = 1;
  double log_kappa_mean = 0;  // And so is log(kappa).
  double log_kappa_sd = 1;
  bool single_moves = true;  // Reassign users one by one?
  double split_merge = 1;    // Attempts per sweep; a fraction is a probability.
  int max_non_overlapping = Options::kMaxNonOverlapping;  // See Candidates.
  int leapfrog_steps = -1;  // Of each Hamiltonian move, or -1 for warm-up to decide.
  int max_moved = Options::kMaxMoved;
  bool paper = false;    // Run the paper's sampler?
  int paper_steps = 5;   // Its Metropolis-Hastings steps per component.
  int paper_start = 10;  // The number of random components that it starts from.

  double log_beta_prior(const double log_beta) const {
    const double deviation = (log_beta - log_beta_mean) / log_beta_sd;
    return -deviation * deviation / 2;
  }
};

}  // namespace dppl::mixture
