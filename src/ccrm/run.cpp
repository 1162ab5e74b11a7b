#include "ccrm/run.h"

#include <algorithm>

#include "ccrm/init/rank_search.h"
#include "ccrm/sampler/sweep.h"
#include "common/parallel/parallel_for.h"

namespace dppl::ccrm {
namespace {

Weights extend_mean(Weights mean, const WeightsView& earlier, const SweepBatch& batch) {
  if (batch.n_before == 0) return mean;
  const auto share = static_cast<float>(batch.n_before / (1.0 * batch.n_before + batch.n_kept));
  mean.users += share * (earlier.users - mean.users);
  mean.items += share * (earlier.items - mean.items);
  return mean;
}

ChainOutput run_chain(Chain chain, const WeightsView& earlier_mean, const SweepBatch& batch,
                      Job& job) {
  for (int i = 0; i < batch.warmup; ++i) {
    sweep(chain);
    job.count_step();
  }
  ChainOutput output;
  const Parameters& now = chain.parameters;
  if (batch.n_kept > 0) chain.start_mean();
  for (int i = batch.n_before + 1; i <= batch.n_before + batch.n_kept; ++i) {
    output.alpha.push_back(now.alpha);
    output.sigma.push_back(now.sigma);
    output.scale.push_back(now.total_interest() / chain.users.n_rows);
    sweep(chain);
    job.count_step();
    output.log_likelihood.push_back(chain.log_likelihood);
    if (i % batch.draw_stride == 0) output.parameters.push_back(now);
    if (i % batch.snapshot_stride == 0) output.snapshots.push_back(chain.weights());
  }
  if (batch.n_kept > 0) {
    output.end.mean = extend_mean(chain.finish_mean(batch.n_kept), earlier_mean, batch);
  }
  output.sweep_cost = chain.sweep_cost();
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
    const auto& [parameters, bases, weights, mean] = chains[index];
    outputs[index] =
        run_chain(parameters.interest.empty()
                      ? search_for_start(links, settings, context, seeds[index])
                      : Chain(links, settings, context, parameters, weights, bases, seeds[index]),
                  mean, batch, job);
  });
  return outputs;
}

}  // namespace dppl::ccrm
