#include "mixture/run.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "common/parallel/parallel_for.h"
#include "mixture/init/warmup.h"
#include "mixture/paper/sampler.h"
#include "mixture/plackett_luce/likelihood.h"
#include "mixture/sampler/hamiltonian.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture {
namespace {

State restore(StoredChain stored, const Data& data, const Settings& settings) {
  State state = restore_state(stored, settings.max_components);
  const Labels& labels = stored.labels;
  state.members = read_labels(
      data, {labels.label.data(), labels.run_length.empty() ? nullptr : labels.run_length.data(),
             labels.label.size()});
  bool is_intact = state.components.empty() || state.components.size() == state.members.size();
  for (std::size_t c = 0; is_intact && c < state.components.size(); ++c) {
    is_intact =
        state.components[c].size > 0 && state.components[c].size == count_users(state.members[c]);
  }
  is_intact &= state.order.empty() || state.order.size() == data.lists.item.size();
  for (Component& component : state.components) {
    for (Cell& cell : component.cells) {
      cell.item = data.item_number[cell.item];
      is_intact &= cell.item >= 0;
    }
  }
  if (!is_intact)
    throw std::invalid_argument("This fit is damaged: its chains do not match its data.");
  return state;
}

// Roughly in nanoseconds.
double count_sweep_cost(Chain& chain) {
  const Lists& lists = chain.data.lists;
  const auto common = static_cast<double>(lists.start[chain.data.n_common_lists]);
  const auto rare = static_cast<double>(lists.item.size()) - common;
  const double width = padded_width(chain.n_components());
  double cost = 2e4 + common * (6 + width / 4) + rare * (40 + 2 * width) +
                50 * static_cast<double>(lists.tied.size());
  for (const Component& component : chain.components) cost += 100.0 * count_of(component.cells);
  double n_members = 0;
  for (const Members& members : chain.members) n_members += count_of(members);
  cost += 150 * n_members;
  // A split or merge handles one or two components' lists.
  const double mean_length = (common + rare) / lists.count();
  cost += chain.settings.split_merge * n_members / std::sqrt(chain.n_components()) *
          (100 + 15 * mean_length);
  if (chain.tuning.leapfrog_step > 0 && chain.data.n_common_lists > 0)
    cost += hamiltonian_cost(chain);
  return chain.settings.paper ? 5 * cost : cost;
}

// The default sampler or the paper's, for users with one list each.
class OneListSampler final : public Sampler {
 public:
  explicit OneListSampler(Chain& chain) : chain_(chain) {
    if (chain.components.empty()) {
      (chain.settings.paper ? start_paper_chain : start_chain)(chain);
    } else if (chain.settings.paper) {
      resume_paper_chain(chain);
    }
  }

  double sweep(const bool is_warmup) override {
    if (chain_.settings.paper) return paper_sweep(chain_);
    return is_warmup ? warmup_sweep(chain_) : mixture::sweep(chain_);
  }
  void pause() override {
    if (chain_.settings.paper) pause_paper_chain(chain_);
  }
  State& state() override { return chain_; }
  Labels labels(Rng& rng) const override { return write_labels(chain_.data, chain_.members, rng); }
  double sweep_cost() override { return count_sweep_cost(chain_); }

 private:
  Chain& chain_;
};

}  // namespace

std::vector<ChainOutput> run_chains(const Data& data, const Settings& settings,
                                    std::vector<StoredChain> chains,
                                    const std::vector<std::uint64_t>& seeds, const Batch& batch,
                                    const int threads, Job& job) {
  // Threads go to chains first. Within a chain they pay only once a sweep takes a millisecond.
  constexpr std::size_t kEntriesWorthThreads = 50'000;
  const int n_chains = count_of(chains);
  const int inner_threads =
      data.lists.item.size() < kEntriesWorthThreads ? 1 : std::max(threads / n_chains, 1);
  std::vector<ChainOutput> outputs(n_chains);
  parallel_for(n_chains, threads, [&](const int index, int /*worker*/) {
    Chain chain(data, settings, restore(std::move(chains[index]), data, settings), seeds[index],
                inner_threads, job);
    OneListSampler sampler(chain);
    outputs[index] = run_batch(sampler, {data.model, data.source_item, count_of(data.item_number)},
                               batch, seeds[index], job);
  });
  return outputs;
}

std::vector<double> trace_weights(const Data& data, const Settings& settings, const double beta,
                                  const std::uint64_t seed, const int n_sweeps) {
  StoredChain start;
  start.snapshot.beta = beta;
  const Job job;
  Chain chain(data, settings, restore(start, data, settings), seed, 1, job);
  OneListSampler sampler(chain);
  std::vector<double> trace(data.item_number.size() * n_sweeps);
  for (std::size_t i = 0; i < static_cast<std::size_t>(n_sweeps); ++i) {
    sampler.sweep(false);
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
