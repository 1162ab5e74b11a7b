#include "mixture/init/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mixture/sampler/beta_density.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture {
namespace {

// Moves beta to the mode of its density, and sizes its later slice steps by the curvature there.
void fit_beta(Chain& chain) {
  if (!chain.settings.learn_beta) return;
  const LogBetaDensity density(chain);
  const double centre = chain.settings.log_beta_mean;
  const double reach = 6 * chain.settings.log_beta_sd;
  const double mode = find_maximum(density, centre - reach, centre + reach);
  constexpr double kNudge = 0.05;
  const double curvature =
      -(density(mode - kNudge) - 2 * density(mode) + density(mode + kNudge)) / (kNudge * kNudge);
  chain.tuning.beta_step = 4 / std::sqrt(std::max(curvature, 4.0));
  move_beta(chain, mode);
}

}  // namespace

void set_rough_statistics(Chain& chain) {
  chain.components.assign(chain.members.size(), {});
  Workspace& space = chain.scratch.workspaces[0];
  for (int c = 0; c < chain.n_components(); ++c) {
    const Members& members = chain.members[c];
    for (int i = 0; i < count_of(members); ++i) {
      chain.job.checkpoint();
      const List list = chain.prefetched_list(members, i);
      double* const times = space.times_for(list);
      std::fill_n(times, list.size, members[i].n_users);
      space.accumulator.add(list, times, members[i].n_users);
    }
    chain.components[c] = space.accumulator.finish();
    chain.components[c].prior_rate = chain.model.n_items * chain.beta;
  }
  chain.drop_empty_components();
  chain.mark_current(Current::kStatistics);
  fit_beta(chain);
}

void refit_components(Chain& chain) {
  set_rough_statistics(chain);
  constexpr int kSteps = 2;
  for (int step = 0; step < kSteps; ++step) {
    draw_all_weights(chain);
    draw_times(chain);
  }
  fit_beta(chain);
}

// A systematic sample, which takes one pass however large the counts are.
std::vector<int> take_sample(Chain& chain, Members& members, const int sample_entries) {
  double n_entries = 0;
  for (const ListCount& member : members) {
    const double size = std::clamp(chain.data.lists.size(member.list), Options::kMinEntriesPerUser,
                                   Options::kMaxEntriesPerUser);
    n_entries += member.n_users * size;
  }
  const double rate = std::min(sample_entries / n_entries, 1.0);
  std::vector<int> sample;
  double due = chain.rng.uniform();
  for (ListCount& member : members) {
    due += rate * member.n_users;
    const int n_taken = std::min(static_cast<int>(due), member.n_users);
    sample.insert(sample.end(), n_taken, member.list);
    member.n_users -= n_taken;
    due -= n_taken;
  }
  drop_unused_lists(members);
  chain.rng.shuffle_front(sample, sample.size());
  return sample;
}

bool search(Chain& chain, const SearchEffort& effort) {
  for (int round = 0; round < effort.rounds; ++round) {
    const bool was_split = split_components(chain, effort);
    for (int i = 0; was_split && i < Options::kSweepsPerRound; ++i) sweep(chain);
    const bool was_merged = merge_components(chain, effort.sample_entries);
    if (!was_split && !was_merged) return round > 0;
  }
  return true;
}

}  // namespace dppl::mixture
