#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/parallel/parallel_for.h"
#include "mixture/births.h"
#include "mixture/updates.h"
#include "mixture/weight_table.h"

// Given the clusters' shares, users would be independent, but a cluster might then lose all of its
// users. So the users are scanned from a random list on, each cluster's first user stays put, and
// the others choose among the clusters met so far. That is a Gibbs step given the first users.
namespace dppl {
namespace {

constexpr std::size_t kWorkPerBlock = 1U << 14U;

class Scan {
 public:
  explicit Scan(Chain& chain)
      : data_(chain.data), first_list_(chain.rng.below(chain.data.n_common_lists)) {
    std::vector<char> met(chain.clusters.size());
    const auto meet = [&](const int user, const int position) {
      if (std::exchange(met[chain.label[user]], 1) == 1) return;
      cluster_of_lane.push_back(chain.label[user]);
      opens_at.push_back(position);
    };
    // Users with rare lists stay put here, so their clusters are open from the start.
    const int n_common = data_.n_common_users();
    for (int user = n_common; user < data_.n_users(); ++user) meet(user, -1);
    for (int user = data_.first_user[first_list_], position = 0;
         count_of(opens_at) < chain.n_clusters(); ++position) {
      meet(user, position);
      if (++user == n_common) user = 0;
    }
    opens_at.push_back(n_common);
  }

  int position(const int user) const {
    const int offset = user - data_.first_user[first_list_];
    return offset < 0 ? offset + data_.n_common_users() : offset;
  }

  std::vector<int> cluster_of_lane;  // In the order in which they are met.
  std::vector<int> opens_at;         // By lane: its first user's position. A sentinel ends it.

 private:
  const MixtureData& data_;
  int first_list_;
};

// The first list of each block of about equal work, and the end of the last.
std::vector<int> block_bounds(const MixtureData& data) {
  std::vector<int> bounds{0};
  const auto work_before = [&](const int list) {
    return data.lists.start[list] + data.first_user[list];
  };
  for (int list = 1; list <= data.n_common_lists; ++list) {
    if (list == data.n_common_lists ||
        work_before(list) - work_before(bounds.back()) >= kWorkPerBlock) {
      bounds.push_back(list);
    }
  }
  return bounds;
}

void draw_labels_of_list(Chain& chain, const int list, const Scan& scan, const LaneScores& scores,
                         Rng& rng) {
  const int first = chain.data.first_user[list];
  int position = scan.position(first);
  auto n_open =
      static_cast<int>(std::lower_bound(scan.opens_at.begin(), scan.opens_at.end(), position) -
                       scan.opens_at.begin());
  for (int user = first; user < chain.data.first_user[list + 1]; ++user, ++position) {
    if (position == scan.opens_at[n_open]) {
      ++n_open;
    } else if (const int lane = scores.draw(n_open, -1, rng); lane >= 0) {
      chain.label[user] = scan.cluster_of_lane[lane];
    }
  }
}

double draw_labels(Chain& chain, const Scan& scan, const WeightTable& table) {
  std::vector<double> shares(table.lanes());
  for (int lane = 0; lane < chain.n_clusters(); ++lane) {
    const int size = chain.clusters[scan.cluster_of_lane[lane]].size;
    shares[lane] = chain.rng.gamma(chain.prior.join_weight(size));
  }
  const double log_total = std::log(std::accumulate(shares.begin(), shares.end(), 0.0));

  const std::vector<int> bounds = block_bounds(chain.data);
  std::vector<double> log_likelihoods(bounds.size() - 1);
  const std::uint64_t seed = chain.rng();
  parallel_for(count_of(log_likelihoods), chain.threads(), [&](const int block, int /*worker*/) {
    chain.job.checkpoint();
    Rng rng(seed, block);
    WeightTable::Scratch scratch;
    double log_likelihood = 0;
    for (int list = bounds[block]; list < bounds[block + 1]; ++list) {
      const int n_users = chain.data.first_user[list + 1] - chain.data.first_user[list];
      log_likelihood += n_users * (table.weigh(chain.list(list), shares, scratch) - log_total);
      if (chain.settings.single_moves) draw_labels_of_list(chain, list, scan, scratch.scores, rng);
    }
    log_likelihoods[block] = log_likelihood;
  });

  for (Cluster& cluster : chain.clusters) cluster.size = 0;
  for (const int c : chain.label) ++chain.clusters[c].size;
  return std::accumulate(log_likelihoods.begin(), log_likelihoods.end(), 0.0);
}

void make_cells_for_arrivals(Chain& chain, const std::vector<int>& old_label,
                             const WeightTable& table, const std::vector<int>& cluster_of_lane) {
  std::vector<int> lane_of(cluster_of_lane.size());
  for (int lane = 0; lane < count_of(lane_of); ++lane) lane_of[cluster_of_lane[lane]] = lane;
  std::vector<std::vector<List>> arrivals(lane_of.size());
  for (int user = 0; user < chain.data.n_common_users(); ++user) {
    const int lane = lane_of[chain.label[user]];
    if (table.has_shares(lane) && chain.label[user] != old_label[user]) {
      arrivals[lane].push_back(chain.list_of_user(user));
    }
  }
  for (int lane = 0; lane < count_of(arrivals); ++lane) {
    table.make_cells(lane, arrivals[lane], chain.clusters[cluster_of_lane[lane]]);
  }
}

}  // namespace

double reassign_common_users(Chain& chain) {
  if (chain.data.n_common_lists == 0) return 0;
  Scan scan(chain);
  WeightTable table(chain.catalogue, chain.data.n_common_items, chain.n_clusters());
  for (int lane = 0; lane < chain.n_clusters(); ++lane) {
    chain.job.checkpoint();
    table.set(lane, chain.clusters[scan.cluster_of_lane[lane]], chain.beta, chain.rng);
  }
  const std::vector<int> old_label = chain.label;
  const double log_likelihood = draw_labels(chain, scan, table);
  if (chain.settings.single_moves) try_births_and_deaths(chain, table, scan.cluster_of_lane);
  make_cells_for_arrivals(chain, old_label, table, scan.cluster_of_lane);
  chain.drop_empty_clusters();
  return log_likelihood;
}

}  // namespace dppl
