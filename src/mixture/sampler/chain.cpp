#include "mixture/sampler/chain.h"

#include <stdexcept>
#include <utility>

namespace dppl::mixture {

Chain::Chain(const Data& chain_data, const Settings& chain_settings, State state,
             const std::uint64_t seed, const int n_threads, const Job& chain_job)
    : State(std::move(state)),
      data(chain_data),
      model(chain_data.model),
      settings(chain_settings),
      job(chain_job),
      rng(seed),
      scratch(data, n_threads),
      rare_list_times_(data.lists.item.size() - data.lists.start[data.n_common_lists]) {
  if (order.empty() && !data.lists.tied.empty()) order = data.lists.item;
}

void Chain::begin_update(const Current needs, const Current leaves) {
  if (current_ != needs && current_ != Current::kBoth) {
    throw std::logic_error("An update of the mixture would read stale values.");
  }
  current_ = leaves;
}

void Chain::drop_empty_components() {
  int n_kept = 0;
  for (int c = 0; c < n_components(); ++c) {
    if (components[c].size == 0) continue;
    if (n_kept != c) {
      components[n_kept] = std::move(components[c]);
      members[n_kept] = std::move(members[c]);
    }
    ++n_kept;
  }
  components.resize(n_kept);
  members.resize(n_kept);
}

PrefixTree& Chain::prefix_tree() {
  if (prefix_tree_.has_value() && order.empty()) return *prefix_tree_;
  std::vector<List> lists(data.n_common_lists);
  for (int index = 0; index < data.n_common_lists; ++index) lists[index] = list(index);
  return prefix_tree_.emplace(model, lists, data.n_common_items);
}

}  // namespace dppl::mixture
