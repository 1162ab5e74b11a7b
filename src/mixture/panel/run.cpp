#include "mixture/panel/run.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <stdexcept>

#include "common/parallel/parallel_for.h"
#include "mixture/panel/chain.h"

namespace dppl::mixture::panel {
namespace {

// Pooled users all have the first label.
std::vector<int> read_user_labels(const Labels& labels, const Data& data) {
  if (data.user_size > 1) return std::vector<int>(labels.label.empty() ? 0 : 1);
  std::vector<int> by_user;
  for (std::size_t run = 0; run < labels.label.size(); ++run) {
    const int length = labels.run_length.empty() ? 1 : labels.run_length[run];
    by_user.insert(by_user.end(), std::clamp(length, 0, data.n_users()), labels.label[run] - 1);
  }
  return by_user;
}

bool has_cells_of_its_users(const Chain& chain) {
  const Data& data = chain.data;
  if (chain.order.size() != (data.has_ties ? data.lists.item.size() : 0)) return false;
  for (int user = 0; data.has_ties && user < data.n_users(); ++user) {
    const int* const first = chain.order.data() + data.first_entry(user);
    const auto is_cell = [&](const int cell) { return cell >= 0 && cell < data.cells.size(user); };
    if (!std::all_of(first, first + data.n_entries(user), is_cell)) return false;
  }
  return chain.factors.size() == (chain.panel.is_personal() ? chain.weights.size() : 0);
}

bool is_intact(const Chain& chain) {
  const bool has_started = !chain.components.empty();
  if (chain.label.empty()) return !has_started;
  std::vector<int> sizes(has_started ? chain.n_components() : chain.data.n_users());
  for (const int label : chain.label) {
    if (label < 0 || label >= count_of(sizes)) return false;
    sizes[label] += chain.data.user_size;
  }
  const auto has_size = [](const Component& component, const int size) {
    return size > 0 && component.size == size;
  };
  return count_of(chain.label) == chain.data.n_users() &&
         std::equal(chain.components.begin(), chain.components.end(), sizes.begin(), has_size) &&
         (!has_started || has_cells_of_its_users(chain));
}

class PanelSampler final : public Sampler {
 public:
  explicit PanelSampler(Chain& chain) : chain_(chain) {
    if (!is_intact(chain))
      throw std::invalid_argument("This fit is damaged: its chains do not match its data.");
    if (chain.components.empty()) start_chain(chain);
  }

  double sweep(bool /*is_warmup*/) override { return panel::sweep(chain_); }
  State& state() override { return chain_; }

  Labels labels(Rng& /*rng*/) const override {
    Labels labels{chain_.label, {}};
    for (int& label : labels.label) ++label;
    if (chain_.data.user_size > 1) labels.run_length = {chain_.data.user_size};
    return labels;
  }

  double sweep_cost() override {
    const Data& data = chain_.data;
    const double width = chain_.prior.max_components == 1 ? 0 : chain_.columns.width();
    const double n_entries = count_of(data.lists.item);
    return 5e3 + (data.has_ties ? 25 : 6) * n_entries + (12 + width / 2) * count_of(data.n_chosen) +
           (80 + 8 * width) * data.n_users() + 200.0 * chain_.n_components() * data.n_items;
  }

 private:
  Chain& chain_;
};

}  // namespace

std::vector<ChainOutput> run_chains(const Data& data, const Settings& settings,
                                    std::vector<StoredChain> chains,
                                    const std::vector<std::uint64_t>& seeds, const Batch& batch,
                                    const int threads, Job& job) {
  std::vector<int> items(data.n_items);
  std::iota(items.begin(), items.end(), 0);
  std::vector<ChainOutput> outputs(chains.size());
  parallel_for(count_of(chains), threads, [&](const int index, int /*worker*/) {
    Chain chain(data, settings, restore_state(chains[index], settings.max_components), seeds[index],
                job);
    chain.label = read_user_labels(chains[index].labels, data);
    PanelSampler sampler(chain);
    outputs[index] =
        run_batch(sampler, {data.model, items, data.n_items}, batch, seeds[index], job);
  });
  return outputs;
}

}  // namespace dppl::mixture::panel
