#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/parallel/job.h"
#include "common/random/rng.h"
#include "mixture/cluster.h"
#include "mixture/collapsed.h"
#include "mixture/data.h"
#include "mixture/item_index.h"
#include "mixture/race.h"
#include "mixture/tally.h"

namespace dppl {

struct MixtureSettings {
  int most_clusters = 0;  // 0 for the Dirichlet process.
  bool learn_alpha = true;
  bool learn_beta = true;
  double alpha_shape = 1;  // alpha ~ Gamma(shape, rate).
  double alpha_rate = 1;
  double log_beta_mean = 0;  // log(beta) ~ Normal(mean, sd).
  double log_beta_sd = 1;
  bool single_moves = true;  // Reassign users one by one?
  double split_merge = 1;    // Attempts per sweep; a fraction is a chance.
  int most_strangers = 6;    // See Candidates.
  int second_search_at = 0;  // The sweep of a batch's warm-up before which the search resumes.
  bool paper = false;        // Run the paper's sampler?
  int paper_steps = 5;       // Its Metropolis-Hastings steps per cluster.
  int paper_start = 10;      // The number of random clusters that it starts from.

  double log_beta_prior(const double log_beta) const {
    const double deviation = (log_beta - log_beta_mean) / log_beta_sd;
    return -deviation * deviation / 2;
  }
};

// All that a chain needs to go on. Between sweeps the clusters' picks and exposures are up to date,
// and their weights are not.
struct MixtureState {
  std::vector<int> label;  // By user.
  std::vector<Cluster> clusters;
  std::vector<int> order;  // The lists' entries with each tie in its latent order, if any is tied.
  PartitionPrior prior;
  double beta = 1;
  double beta_step = 1;  // The slice width for log(beta), set in warm-up.
};

// Scratch space for one thread.
struct Workspace {
  explicit Workspace(const MixtureData& data)
      : tally(data.catalogue, data.n_seen()), weights(data.n_seen()) {}

  // Room for one list's times.
  double* gaps_for(const List list) {
    if (count_of(gaps) < list.size) gaps.resize(list.size);
    return gaps.data();
  }

  Tally tally;
  WeightLookup weights;
  Race race;
  std::vector<double> gaps;
  std::vector<Cell> spare_cells;
};

// One Markov chain. The updates are free functions on it, each in the file that names it.
struct Chain : MixtureState {
  Chain(const MixtureData& chain_data, const MixtureSettings& chain_settings, MixtureState state,
        std::uint64_t seed, int n_threads, const Job& chain_job);

  List list(const int index) const {
    const int* const entries = order.empty() ? data.lists.item.data() : order.data();
    return {entries + data.lists.start[index], data.lists.size(index)};
  }
  List list_of_user(const int user) const { return list(data.list_of[user]); }

  // The list of users[i], in a loop over the users.
  List list_in_turn(const std::vector<int>& users, const int i) const {
    fetch_lists_ahead(i, count_of(users), [&](const int j) { return list_of_user(users[j]); });
    return list_of_user(users[i]);
  }

  // The latent times of a rare list, valid from draw_times() to the next draw of the weights.
  double* rare_gaps(const int index) {
    return gaps_of_rare_lists.data() +
           (data.lists.start[index] - data.lists.start[data.n_common_lists]);
  }

  int n_clusters() const { return count_of(clusters); }
  int threads() const { return count_of(workspaces); }

  // The users of each cluster, in increasing order.
  std::vector<std::vector<int>> members() const;

  void drop_empty_clusters();

  const MixtureData& data;
  const Catalogue& catalogue;
  const MixtureSettings& settings;
  const Job& job;
  Rng rng;
  std::vector<Workspace> workspaces;
  std::vector<double> gaps_of_rare_lists;
  ItemIndex item_index;
  CollapsedDensity collapsed;
  std::vector<int> local_item;  // By item; -1 unless a Subproblem has numbered it.
};

}  // namespace dppl
