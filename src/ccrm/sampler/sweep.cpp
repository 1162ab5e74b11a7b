#include "ccrm/sampler/sweep.h"

#include <algorithm>
#include <cstdint>
#include <tuple>

#include "ccrm/sampler/base_stretch.h"
#include "ccrm/sampler/hamiltonian/trajectory.h"
#include "ccrm/sampler/latent_counts.h"
#include "ccrm/sampler/parameter_updates.h"
#include "ccrm/sampler/row_updates.h"
#include "common/parallel/parallel_for.h"

namespace dppl::ccrm {
namespace {

// Calls body(block, worker, rng) on each block, with a random stream of its own.
template <typename Body>
void for_blocks(Chain& chain, const int n_blocks, const Body& body) {
  const std::uint64_t seed = chain.rng();
  parallel_for(n_blocks, chain.context.threads, [&](const int block, const int worker) {
    chain.context.job.checkpoint();
    Rng rng(seed, block);
    body(block, worker, rng);
  });
}

// Calls body(side, block, prior, rng) on the blocks of both sides.
template <typename Body>
void for_rows(Chain& chain, const std::vector<double>& user_exposure, const Body& body) {
  const Parameters& now = chain.parameters;
  const RowPrior user_prior(chain.users, now.activity_shape, now.user_shape, user_exposure, 0,
                            chain.feature_count);
  const RowPrior item_prior = chain.item_prior();
  // Each task takes the same part of both sides, so a block tends to stay with one thread.
  const std::int64_t n_tasks = std::max(chain.users.n_blocks(), chain.items.n_blocks());
  for_blocks(chain, static_cast<int>(n_tasks), [&](const int task, int /*worker*/, Rng& rng) {
    for (const auto& [side, prior] :
         {std::tie(chain.items, item_prior), std::tie(chain.users, user_prior)}) {
      const auto block = static_cast<int>(task * std::int64_t{side.n_blocks()} / n_tasks);
      if ((task + 1) * std::int64_t{side.n_blocks()} / n_tasks > block)
        body(side, block, prior, rng);
    }
  });
}

void draw_link_counts(Chain& chain) {
  for_blocks(chain, chain.users.n_blocks(), [&](const int block, const int worker, Rng& rng) {
    draw_counts(chain.links.lists, chain.users, block, chain.items, chain.parameters.user_shape,
                chain.count_buffers[worker], rng);
  });
  chain.feature_count = chain.users.total(&BlockSums::count);
  chain.log_likelihood = chain.users.total(&BlockSums::link_terms) - chain.total_rate();
}

int trajectory_interval(const Chain& chain) {
  return chain.parameters.is_compound() ? chain.settings.trajectory_interval : 0;
}

}  // namespace

void sweep(Chain& chain) {
  draw_link_counts(chain);
  const std::vector<double> user_exposure = draw_user_exposure(chain);
  for_rows(chain, user_exposure, [&](Side& side, const int block, const RowPrior& prior, Rng& rng) {
    if (&side == &chain.items) {
      collect_counts(side, block, chain.parameters.item_shape, chain.count_buffers, rng);
    }
    if (prior.is_compound) metropolis_bases(side, block, prior, rng);
  });
  if (chain.parameters.is_compound()) {
    draw_shapes(chain);
    stretch_bases(chain);
  }
  for_rows(chain, user_exposure, draw_rows);
  draw_user_scales(chain);
  draw_interest(chain);
  if (chain.parameters.is_compound()) draw_tilt(chain);
  draw_process(chain);
  const int interval = trajectory_interval(chain);
  if (interval > 0 && ++chain.n_sweeps % interval == 0) move_factors(chain);
}

double sweep_cost(const Chain& chain) {
  const int interval = trajectory_interval(chain);
  return chain.gibbs_cost() + (interval > 0 ? trajectory_cost(chain) / interval : 0);
}

}  // namespace dppl::ccrm
