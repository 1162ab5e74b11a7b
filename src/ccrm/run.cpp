#include "ccrm/run.h"

#include <algorithm>
#include <optional>

#include "ccrm/sampler/running_moments.h"
#include "ccrm/sampler/sweep.h"
#include "common/parallel/parallel_for.h"

namespace dppl::ccrm {
namespace {

SmallDraw small_draw(const Chain& chain) {
  SmallDraw draw{chain.parameters, chain.feature_rate};
  const double total = chain.total_rate();
  for (double& share : draw.share) share /= total;
  return draw;
}

ChainOutput run_chain(Chain chain, const MomentsView& earlier, const SweepBatch& batch, Job& job) {
  for (int i = 0; i < batch.warmup; ++i) {
    sweep(chain);
    job.count_step();
  }
  ChainOutput output;
  const Parameters& now = chain.parameters;
  std::optional<RunningMoments> moments;
  if (batch.n_kept > 0) moments.emplace(chain, earlier, batch.n_before);
  for (int i = batch.n_before + 1; i <= batch.n_before + batch.n_kept; ++i) {
    output.alpha.push_back(now.alpha);
    output.sigma.push_back(now.sigma);
    output.scale.push_back(now.total_interest() / chain.users.n_rows);
    moments->add_sweep();
    job.count_step();
    output.log_likelihood.push_back(chain.log_likelihood);
    if (i % batch.draw_stride == 0) output.draws.push_back(small_draw(chain));
    if (i % batch.snapshot_stride == 0) output.snapshots.push_back(chain.weights());
  }
  if (moments) output.end.moments = moments->finish();
  output.last_draw = small_draw(chain);
  output.sweep_cost = sweep_cost(chain);
  output.end.parameters = now;
  output.end.bases = chain.bases();
  output.end.weights = chain.weights();
  return output;
}

}  // namespace

std::vector<ChainOutput> run_chains(const Links& links, const Settings& settings,
                                    const std::vector<StoredChainIn<WeightsView>>& chains,
                                    const std::vector<std::uint64_t>& seeds,
                                    const SweepBatch& batch, const int threads, Job& job) {
  const int n_chains = count_of(chains);
  const ExecutionContext context{std::max(threads / n_chains, 1), job};
  std::vector<ChainOutput> outputs(n_chains);
  parallel_for(n_chains, threads, [&](const int index, int /*worker*/) {
    const auto& [parameters, bases, weights, moments] = chains[index];
    outputs[index] = run_chain({links, settings, context, parameters, weights, bases, seeds[index]},
                               moments, batch, job);
  });
  return outputs;
}

}  // namespace dppl::ccrm
