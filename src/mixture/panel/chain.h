#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "common/parallel/job.h"
#include "mixture/model/collapsed_density.h"
#include "mixture/model/settings.h"
#include "mixture/model/state.h"
#include "mixture/panel/columns.h"
#include "mixture/panel/exposures.h"

namespace dppl::mixture::panel {

// One Markov chain. Between sweeps, the components hold counts and exposures, with each user's
// exposures multiplied by the user's factors. Within a sweep, they are in `columns`.
struct Chain : State {
  Chain(const Data& chain_data, const Settings& chain_settings, State state,
        const std::uint64_t seed, const Job& chain_job)
      : State(std::move(state)),
        data(chain_data),
        settings(chain_settings),
        job(chain_job),
        rng(seed),
        columns(data.n_items, 1),
        weights(data.cells.item.size()),
        exposures(weights.size()),
        exposure_sampler(data),
        scores(data) {}

  int n_components() const { return count_of(components); }

  const Data& data;
  const Settings& settings;
  const Job& job;
  Rng rng;
  std::vector<int> label;  // By user: the component, which is also its column.

  Columns columns;
  // By cell.
  std::vector<double> weights;
  std::vector<double> exposures;
  std::vector<float> gammas;

  ExposureSampler exposure_sampler;
  ColumnScores scores;
  CollapsedDensity collapsed;
};

// The exact updates, in the order of a sweep.

// The components' weights given the factors and times, which is conjugate, and then given the
// users' own weights. The first moves far where users are alike, and the second where they differ.
void draw_component_weights(Chain& chain);

// theta given the users' weights, with the times integrated out.
void draw_theta(Chain& chain);

// The times given the users' weights. Returns the log-likelihood under those weights.
double draw_times(Chain& chain);

// kappa given the times, with the factors integrated out.
void draw_kappa(Chain& chain);

// Each user's label in turn, given the times, with the factors and shares integrated out.
void reassign_users(Chain& chain);

// The factors given the times: Gamma(kappa + count, kappa + weight times exposure). Then brings the
// components' counts and exposures up to date.
void draw_factors(Chain& chain);

// beta, together with the scale of the times, with the weights integrated out.
void draw_beta(Chain& chain);

// Returns the log-likelihood.
double sweep(Chain& chain);

// Gives a chain without components a start, from its labels if it has any. Not exact.
void start_chain(Chain& chain);

}  // namespace dppl::mixture::panel
