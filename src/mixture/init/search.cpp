#include "mixture/init/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mixture/sampler/beta_density.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture {
namespace {

constexpr SearchEffort kQuick{Options::kQuickSampleEntries, Options::kQuickRounds, true};
constexpr SearchEffort kThorough{Options::kThoroughSampleEntries, 1, false};

// Returns whether it changed anything, in which case it has refitted the components.
bool search(Chain& chain, const SearchEffort& effort) {
  for (int round = 0; round < effort.rounds; ++round) {
    const bool was_split = split_components(chain, effort);
    for (int i = 0; was_split && i < Options::kSweepsPerRound; ++i) sweep(chain);
    const bool was_merged = merge_components(chain, effort.sample_entries);
    if (!was_split && !was_merged) return round > 0;
  }
  return true;
}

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
  chain.beta_step = 4 / std::sqrt(std::max(curvature, 4.0));
  move_beta(chain, mode);
}

// As if every stage took the same time.
void set_rough_statistics(Chain& chain) {
  chain.components.assign(*std::max_element(chain.label.begin(), chain.label.end()) + 1, {});
  const std::vector<std::vector<int>> members = chain.members();
  Workspace& space = chain.scratch.workspaces[0];
  for (int c = 0; c < chain.n_components(); ++c) {
    for (int i = 0; i < count_of(members[c]); ++i) {
      chain.job.checkpoint();
      const List list = chain.prefetched_list(members[c], i);
      double* const times = space.times_for(list);
      std::fill_n(times, list.size, 1);
      space.accumulator.add(list, times, 1);
    }
    chain.components[c] = space.accumulator.finish();
    chain.components[c].prior_rate = chain.model.n_items * chain.beta;
  }
  chain.drop_empty_components();
  chain.mark_current(Current::kStatistics);
  fit_beta(chain);
}

}  // namespace

void refit_components(Chain& chain) {
  set_rough_statistics(chain);
  constexpr int kSteps = 2;
  for (int step = 0; step < kSteps; ++step) {
    draw_all_weights(chain);
    draw_times(chain);
  }
  fit_beta(chain);
}

int move_sample_to_front(Chain& chain, std::vector<int>& users, const int sample_entries) {
  int n_sampled = 0;
  for (int entries = 0; n_sampled < count_of(users) && entries < sample_entries; ++n_sampled) {
    std::swap(users[n_sampled], users[n_sampled + chain.rng.below(count_of(users) - n_sampled)]);
    entries += std::clamp(chain.list_of_user(users[n_sampled]).size, Options::kMinEntriesPerUser,
                          Options::kMaxEntriesPerUser);
  }
  return n_sampled;
}

void start_chain(Chain& chain) {
  if (chain.label.empty()) chain.label.assign(chain.data.n_users(), 0);
  set_rough_statistics(chain);
  if (!search(chain, kQuick)) refit_components(chain);
}

void warm_up(Chain& chain) {
  if (chain.n_warmup++ == Options::kSweepsBeforeSecondSearch) search(chain, kThorough);
}

}  // namespace dppl::mixture
