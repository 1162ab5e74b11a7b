#include "mixture/batch.h"

#include <utility>

namespace dppl::mixture {
namespace {

Snapshot take_snapshot(const State& state, const Catalogue& catalogue) {
  Snapshot snapshot;
  snapshot.alpha = state.prior.alpha;
  snapshot.beta = state.beta;
  snapshot.panel = state.panel;
  snapshot.store(state.components, catalogue.source_item);
  return snapshot;
}

// What is stored takes random numbers of its own, so that the strides do not change the chain.
Labels take_labels(const Sampler& sampler, const std::uint64_t seed, const int sweep) {
  Rng rng(~seed, 2 * static_cast<std::uint64_t>(sweep));
  return sampler.labels(rng);
}

Sketch take_sketch(const State& state, const Catalogue& catalogue, const std::uint64_t seed,
                   const int sweep) {
  Rng rng(~seed, 2 * static_cast<std::uint64_t>(sweep) + 1);
  return make_sketch(state.components, catalogue.source_item, catalogue.n_known, catalogue.model,
                     state.prior, state.beta, rng);
}

}  // namespace

State restore_state(StoredChain& stored, const int max_components) {
  State state;
  state.prior = {stored.snapshot.alpha, max_components};
  state.beta = stored.snapshot.beta;
  state.panel = stored.snapshot.panel;
  state.tuning = stored.tuning;
  state.order = std::move(stored.order);
  state.factors = std::move(stored.factors);
  state.components = stored.snapshot.components();
  return state;
}

ChainOutput run_batch(Sampler& sampler, const Catalogue& catalogue, const Batch& batch,
                      const std::uint64_t seed, Job& job) {
  for (int i = 0; i < batch.warmup; ++i, job.count_step()) sampler.sweep(true);

  State& state = sampler.state();
  ChainOutput output;
  const int last = batch.n_before + batch.n_kept;
  for (int i = batch.n_before + 1; i <= last; ++i) {
    output.log_likelihood.push_back(sampler.sweep(batch.is_provisional));
    job.count_step();
    output.n_components.push_back(count_of(state.components));
    output.alpha.push_back(state.prior.alpha);
    output.beta.push_back(state.beta);
    output.panel.push_back(state.panel);
    if (i == last) break;
    if (i % batch.draw_stride == 0) output.labels.push_back(take_labels(sampler, seed, i));
    if (i % batch.sketch_stride != 0) continue;
    sampler.pause();
    output.sketches.push_back(take_sketch(state, catalogue, seed, i));
    if (i % batch.snapshot_stride == 0) output.snapshots.push_back(take_snapshot(state, catalogue));
  }
  sampler.pause();
  output.sweep_cost = sampler.sweep_cost();
  output.end_sketch = take_sketch(state, catalogue, seed, last);
  output.end = {take_snapshot(state, catalogue), take_labels(sampler, seed, last),
                std::move(state.order), state.tuning, std::move(state.factors)};
  return output;
}

}  // namespace dppl::mixture
