#include "mixture/search.h"

#include <algorithm>
#include <utility>

#include "mixture/updates.h"

namespace dppl {
namespace {

constexpr SearchEffort kQuick{30'000, 3, true};
constexpr SearchEffort kThorough{120'000, 1, false};

// Returns whether it changed anything, in which case it has refitted the clusters.
bool search(Chain& chain, const SearchEffort& effort) {
  constexpr int kSweepsPerRound = 2;
  for (int round = 0; round < effort.rounds; ++round) {
    const bool was_split = split_clusters(chain, effort);
    for (int i = 0; was_split && i < kSweepsPerRound; ++i) sweep(chain);
    const bool was_merged = merge_clusters(chain, effort.sample_entries);
    if (!was_split && !was_merged) return round > 0;
  }
  return true;
}

// As if every stage took the same time.
void tally_roughly(Chain& chain) {
  chain.clusters.assign(*std::max_element(chain.label.begin(), chain.label.end()) + 1, {});
  const std::vector<std::vector<int>> members = chain.members();
  Workspace& space = chain.workspaces[0];
  for (int c = 0; c < chain.n_clusters(); ++c) {
    for (int i = 0; i < count_of(members[c]); ++i) {
      chain.job.checkpoint();
      const List list = chain.list_in_turn(members[c], i);
      double* const gaps = space.gaps_for(list);
      std::fill_n(gaps, list.size, 1);
      space.tally.add(list, gaps, 1);
    }
    chain.clusters[c] = space.tally.finish();
    chain.clusters[c].unit = chain.catalogue.n_items * chain.beta;
  }
  chain.drop_empty_clusters();
  fit_beta(chain);
}

}  // namespace

void refit_clusters(Chain& chain) {
  tally_roughly(chain);
  constexpr int kSteps = 2;
  for (int step = 0; step < kSteps; ++step) {
    draw_all_weights(chain);
    draw_times(chain);
  }
  fit_beta(chain);
}

int move_sample_to_front(Chain& chain, std::vector<int>& users, const int sample_entries) {
  // Long lists must not leave too few users to tell groups apart.
  constexpr int kMostEntriesPerUser = 200;
  // A user takes about as long to judge as this many entries, however short the list.
  constexpr int kLeastEntriesPerUser = 10;
  int n_sampled = 0;
  for (int entries = 0; n_sampled < count_of(users) && entries < sample_entries; ++n_sampled) {
    std::swap(users[n_sampled], users[n_sampled + chain.rng.below(count_of(users) - n_sampled)]);
    entries += std::clamp(chain.list_of_user(users[n_sampled]).size, kLeastEntriesPerUser,
                          kMostEntriesPerUser);
  }
  return n_sampled;
}

void start_chain(Chain& chain) {
  if (chain.label.empty()) chain.label.assign(chain.data.n_users(), 0);
  tally_roughly(chain);
  if (!search(chain, kQuick)) refit_clusters(chain);
}

void search_thoroughly(Chain& chain) { search(chain, kThorough); }

}  // namespace dppl
