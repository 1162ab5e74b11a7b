#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/parallel/job.h"
#include "common/random/rng.h"
#include "mixture/model/data.h"
#include "mixture/model/settings.h"
#include "mixture/model/state.h"
#include "mixture/plackett_luce/prefix_tree.h"
#include "mixture/sampler/scratch.h"

namespace dppl::mixture {

// The parts of the components that an update may need to be up to date, or may leave so.
enum class Current { kStatistics, kWeights, kBoth };

// One Markov chain. The updates are free functions on it, each in the file that names it.
class Chain : public State {
 public:
  Chain(const Data& chain_data, const Settings& chain_settings, State state, std::uint64_t seed,
        int n_threads, const Job& chain_job);

  List list(const int index) const {
    const int* const entries = order.empty() ? data.lists.item.data() : order.data();
    return {entries + data.lists.start[index], data.lists.size(index)};
  }

  // The list of lists[i], in a loop over them.
  List prefetched_list(const std::vector<int>& lists, const int i) const {
    prefetch_lists(i, count_of(lists), [&](const int j) { return list(lists[j]); });
    return list(lists[i]);
  }
  List prefetched_list(const Members& some, const int i) const {
    prefetch_lists(i, count_of(some), [&](const int j) { return list(some[j].list); });
    return list(some[i].list);
  }

  // The latent times of a rare list, valid from draw_times() to the next draw of the weights.
  double* rare_times(const int index) {
    return rare_list_times_.data() +
           (data.lists.start[index] - data.lists.start[data.n_common_lists]);
  }

  int n_components() const { return count_of(components); }
  int threads() const { return count_of(scratch.workspaces); }

  void drop_empty_components();

  // The prefix tree of the common lists, with their ties in the present order.
  PrefixTree& prefix_tree();

  // Each update declares what it reads and what it leaves up to date: the counts and exposures, the
  // weights, or both. Throws if the updates come in an order that would read stale values.
  void begin_update(Current needs, Current leaves);
  void mark_current(const Current parts) { current_ = parts; }

  const Data& data;
  const PlackettLuce& model;
  const Settings& settings;
  const Job& job;
  Rng rng;
  Scratch scratch;
  double acceptance = 0;  // The acceptance probability of the last Hamiltonian move.

 private:
  std::vector<double> rare_list_times_;
  std::optional<PrefixTree> prefix_tree_;
  Current current_ = Current::kStatistics;
};

}  // namespace dppl::mixture
