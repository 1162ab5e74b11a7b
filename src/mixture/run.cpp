#include "mixture/run.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "common/parallel/parallel_for.h"
#include "mixture/init/search.h"
#include "mixture/paper/sampler.h"
#include "mixture/plackett_luce/likelihood.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture {
namespace {

State restore(StoredChain stored, const Data& data, const Settings& settings) {
  State state;
  state.prior = {stored.snapshot.alpha, settings.max_components};
  state.beta = stored.snapshot.beta;
  state.beta_step = stored.beta_step;
  state.n_warmup = stored.n_warmup;
  state.order = std::move(stored.order);
  state.components = stored.snapshot.components();
  bool is_intact =
      stored.label.empty() ? state.components.empty() : count_of(stored.label) == data.n_users();
  is_intact &= state.order.empty() || state.order.size() == data.lists.item.size();
  for (Component& component : state.components) {
    for (Cell& cell : component.cells) {
      cell.item = data.item_number[cell.item];
      is_intact &= cell.item >= 0;
    }
  }
  if (!is_intact)
    throw std::invalid_argument("This fit is damaged: its chains do not match its data.");
  if (!stored.label.empty()) {
    for (const int user : data.source_user) state.label.push_back(stored.label[user]);
  }
  return state;
}

std::vector<int> source_labels(const Chain& chain) {
  std::vector<int> labels(chain.label.size());
  for (int user = 0; user < count_of(labels); ++user) {
    labels[chain.data.source_user[user]] = chain.label[user];
  }
  return labels;
}

Snapshot take_snapshot(Chain& chain) {
  if (chain.settings.paper) pause_paper_chain(chain);
  Snapshot snapshot;
  snapshot.alpha = chain.prior.alpha;
  snapshot.beta = chain.beta;
  snapshot.store(chain.components, chain.data.source_item);
  return snapshot;
}

double sweep_cost(const Chain& chain) {
  const Lists& lists = chain.data.lists;
  const auto common = static_cast<double>(lists.start[chain.data.n_common_lists]);
  const auto rare = static_cast<double>(lists.item.size()) - common;
  const double width = padded_width(chain.n_components());
  double cost = 2e4 + 60.0 * chain.data.n_users() + common * (6 + width / 2) +
                rare * (40 + 2 * width) + 50 * static_cast<double>(lists.tied.size());
  for (const Component& component : chain.components) cost += 100.0 * count_of(component.cells);
  // A split or merge handles one or two components' lists, equal ones too.
  const double mean_length = (common + rare) / lists.count();
  const double n_handled = chain.data.n_users() / std::sqrt(chain.n_components());
  cost += chain.settings.split_merge * n_handled * (100 + 15 * mean_length);
  return chain.settings.paper ? 5 * cost : cost;
}

void start_or_resume(Chain& chain) {
  if (chain.components.empty()) {
    (chain.settings.paper ? start_paper_chain : start_chain)(chain);
  } else if (chain.settings.paper) {
    resume_paper_chain(chain);
  }
}

double run_sweep(Chain& chain) { return chain.settings.paper ? paper_sweep(chain) : sweep(chain); }

ChainOutput run_chain(Chain& chain, const SweepBatch& batch, Job& job) {
  start_or_resume(chain);
  const auto next_sweep = [&](const bool is_warmup) {
    if (is_warmup && !chain.settings.paper) warm_up(chain);
    const double log_likelihood = run_sweep(chain);
    job.count_step();
    return log_likelihood;
  };

  for (int i = 0; i < batch.warmup; ++i) next_sweep(true);

  ChainOutput output;
  for (int i = batch.n_before + 1; i <= batch.n_before + batch.n_kept; ++i) {
    output.log_likelihood.push_back(next_sweep(batch.is_provisional));
    output.n_components.push_back(chain.n_components());
    output.alpha.push_back(chain.prior.alpha);
    output.beta.push_back(chain.beta);
    if (i % batch.draw_stride == 0) output.labels.push_back(source_labels(chain));
    if (i % batch.snapshot_stride != 0) continue;
    output.stores_end = i == batch.n_before + batch.n_kept;
    if (!output.stores_end) output.snapshots.push_back(take_snapshot(chain));
  }
  output.sweep_cost = sweep_cost(chain);
  output.end = {take_snapshot(chain), source_labels(chain), std::move(chain.order), chain.beta_step,
                chain.n_warmup};
  return output;
}

}  // namespace

std::vector<ChainOutput> run_chains(const Data& data, const Settings& settings,
                                    std::vector<StoredChain> chains,
                                    const std::vector<std::uint64_t>& seeds,
                                    const SweepBatch& batch, const int threads, Job& job) {
  // Threads go to chains first. Within a chain they pay only once a sweep takes a millisecond.
  constexpr std::size_t kEntriesWorthThreads = 50'000;
  const int n_chains = count_of(chains);
  const int inner_threads =
      data.lists.item.size() < kEntriesWorthThreads ? 1 : std::max(threads / n_chains, 1);
  std::vector<ChainOutput> outputs(n_chains);
  parallel_for(n_chains, threads, [&](const int index, int /*worker*/) {
    Chain chain(data, settings, restore(std::move(chains[index]), data, settings), seeds[index],
                inner_threads, job);
    outputs[index] = run_chain(chain, batch, job);
  });
  return outputs;
}

std::vector<double> trace_weights(const Data& data, const Settings& settings, const double beta,
                                  const std::uint64_t seed, const int n_sweeps) {
  StoredChain start;
  start.snapshot.beta = beta;
  const Job job;
  Chain chain(data, settings, restore(start, data, settings), seed, 1, job);
  start_or_resume(chain);
  std::vector<double> trace(data.item_number.size() * n_sweeps);
  for (std::size_t i = 0; i < static_cast<std::size_t>(n_sweeps); ++i) {
    run_sweep(chain);
    Component component = chain.components[0];
    for (Cell& cell : component.cells) cell.item = data.source_item[cell.item];
    split_pool(component, count_of(data.item_number), data.model, chain.beta, chain.rng);
    const double total = component.total_weight();
    for (const Cell& cell : component.cells)
      trace[static_cast<std::size_t>(cell.item) * n_sweeps + i] = cell.weight / total;
  }
  return trace;
}

}  // namespace dppl::mixture
