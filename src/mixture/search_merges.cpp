#include <algorithm>
#include <cmath>
#include <tuple>

#include "mixture/search.h"
#include "mixture/split_test.h"

namespace dppl {
namespace {

struct Pair {
  double similarity;
  int first;
  int second;
};

// Each cluster with its most similar one, by the Bhattacharyya coefficient of their weights.
// Items that one member alone lists are many and say little, so larger clusters skip them.
std::vector<Pair> likely_twins(Chain& chain) {
  for (Cluster& cluster : chain.clusters) set_mean_weights(cluster, chain.catalogue, chain.beta);
  ItemIndex& index = chain.item_index;
  index.load(chain.clusters, chain.data.n_seen());
  std::vector<Pair> pairs;
  std::vector<double> similarity;
  for (int c = 0; c < chain.n_clusters(); ++c) {
    chain.job.checkpoint();
    constexpr int kSmall = 20;
    const int least_picks = chain.clusters[c].size > kSmall ? 2 : 1;
    similarity.assign(chain.clusters.size(), 0);
    for (const Cell& cell : chain.clusters[c].cells) {
      if (cell.picks < least_picks) continue;
      for (const ItemIndex::Entry& entry : index.rows[cell.item]) {
        similarity[entry.cluster] += std::sqrt(cell.weight * entry.weight);
      }
    }
    similarity[c] = 0;
    const auto best = std::max_element(similarity.begin(), similarity.end());
    const auto twin = static_cast<int>(best - similarity.begin());
    if (*best > 0) pairs.push_back({*best, std::min(c, twin), std::max(c, twin)});
  }
  std::stable_sort(pairs.begin(), pairs.end(),
                   [](const Pair& a, const Pair& b) { return a.similarity > b.similarity; });
  std::vector<Pair> distinct;
  for (const Pair& pair : pairs) {
    const auto same = [&](const Pair& other) {
      return std::tie(other.first, other.second) == std::tie(pair.first, pair.second);
    };
    if (std::none_of(distinct.begin(), distinct.end(), same)) distinct.push_back(pair);
  }
  return distinct;
}

bool are_twins(Chain& chain, std::vector<int> first, std::vector<int> second,
               const int sample_entries, const int n_clusters) {
  const int n_users = count_of(first) + count_of(second);
  for (std::vector<int>* const users : {&first, &second}) {
    users->resize(move_sample_to_front(chain, *users, sample_entries / 2));
  }
  const int n_first = count_of(first);
  first.insert(first.end(), second.begin(), second.end());
  SplitTest test(chain, first, n_users);
  test.start_from_front(n_first);
  return test.log_odds(n_clusters - 1) < 0;
}

}  // namespace

bool merge_clusters(Chain& chain, const int sample_entries) {
  std::vector<std::vector<int>> members = chain.members();
  int n_clusters = chain.n_clusters();
  // A cluster that was merged away answers through the one that took its users.
  std::vector<int> heir(members.size(), -1);
  const auto present = [&](int c) {
    while (heir[c] >= 0) c = heir[c];
    return c;
  };
  for (const Pair& pair : likely_twins(chain)) {
    const int first = present(pair.first);
    const int second = present(pair.second);
    if (first == second) continue;
    if (!are_twins(chain, members[first], members[second], sample_entries, n_clusters)) continue;
    for (const int user : members[second]) chain.label[user] = first;
    members[first].insert(members[first].end(), members[second].begin(), members[second].end());
    heir[second] = first;
    --n_clusters;
  }
  if (n_clusters == chain.n_clusters()) return false;
  refit_clusters(chain);
  return true;
}

}  // namespace dppl
