#pragma once

#include "mixture/sampler/chain.h"

// The updates of the default sampler. Each leaves the posterior invariant.
namespace dppl::mixture {

// alpha given the partition.
void draw_alpha(State& state, const Settings& settings, int n_users, Rng& rng);
void draw_alpha(Chain& chain);

// beta, together with the scale of the times, with the weights integrated out.
void draw_beta(Chain& chain);

// Weights given counts and exposures: Gamma(beta + count, 1 + exposure), then a fresh total.
void draw_all_weights(Chain& chain);

// One Metropolis-Hastings attempt to split a component or to merge two, with fresh latent times
// held fixed and the weights integrated out.
void split_or_merge(Chain& chain);

// For the users with common lists: a Hamiltonian move of the weights and shares with their labels
// summed out, if warm-up has asked for it. Then their labels, in proportion to the component's
// share times the list's probability, and births and deaths of components with one such user.
// Returns those lists' log-likelihood under the mixture.
double reassign_common_users(Chain& chain);

// Latent times given labels and weights: Exp(remaining mass) for each stage, and the order inside
// each tie. Brings every component's counts and exposures up to date.
void draw_times(Chain& chain);

// Label, times and listed weights of each user with a rare list, by Metropolis-Hastings, with the
// user's own items left out of the proposal. Keeps counts and exposures up to date, but not
// weights. Returns those lists' log-likelihood under the mixture.
double reassign_rare_users(Chain& chain);

// The exact updates, in order. It needs and leaves counts and exposures, but not weights.
// Returns the log-likelihood under the mixture.
double sweep(Chain& chain);

}  // namespace dppl::mixture
