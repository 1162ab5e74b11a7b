#include "mixture/clusters/user_clusters.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace dppl::mixture {

UserClusters find_user_clusters(const Data& data, const std::vector<LabelsView>& draws,
                                const Grouping& grouping, const Job& job) {
  const auto visit_votes = [&](const auto& visit) {
    for (std::size_t draw = 0; draw < draws.size(); ++draw) {
      job.checkpoint();
      const std::vector<int>& cluster_of = grouping.cluster_of[draw];
      visit_labels(data, draws[draw], count_of(cluster_of),
                   [&](const std::size_t row, int /*list*/, const int component,
                       const int n_users) { visit(row, cluster_of[component], n_users); });
    }
  };

  // Most users of well separated clusters are in one cluster in every draw, and need no count.
  const std::size_t n_rows = data.rows.size();
  UserClusters users{std::vector<int>(n_rows, -1), std::vector<double>(n_rows, 1)};
  std::vector<char> is_unsure(data.lists.count());
  visit_votes([&](const std::size_t row, const int cluster, int /*n_users*/) {
    if (users.cluster[row] >= 0 && users.cluster[row] != cluster)
      is_unsure[data.rows[row].list] = 1;
    users.cluster[row] = cluster;
  });
  std::vector<int> cluster_of_list(is_unsure.size(), -1);
  for (std::size_t row = 0; row < n_rows; ++row) {
    const int other = std::exchange(cluster_of_list[data.rows[row].list], users.cluster[row]);
    if (other >= 0 && other != users.cluster[row]) is_unsure[data.rows[row].list] = 1;
  }
  std::vector<int> list_slots(is_unsure.size(), -1);
  int n_slots = 0;
  for (std::size_t list = 0; list < list_slots.size(); ++list) {
    if (is_unsure[list] != 0) list_slots[list] = n_slots++;
  }
  std::vector<int> row_slots(n_rows);
  for (std::size_t row = 0; row < n_rows; ++row) row_slots[row] = list_slots[data.rows[row].list];

  // The table of votes takes some of the other lists at a time, which bounds its memory.
  constexpr int kMaxCells = 1 << 22;
  const std::size_t n_clusters = grouping.n_clusters;
  const int n_at_once = std::min(kMaxCells / grouping.n_clusters + 1, n_slots);
  for (int first = 0; first < n_slots; first += n_at_once) {
    std::vector<double> votes(n_at_once * n_clusters);
    const auto votes_of = [&](const std::size_t row) {
      const int slot = row_slots[row] - first;
      return slot >= 0 && slot < n_at_once ? &votes[slot * n_clusters] : nullptr;
    };
    visit_votes([&](const std::size_t row, const int cluster, const int n_users) {
      if (double* const own = votes_of(row)) own[cluster] += n_users;
    });
    for (std::size_t row = 0; row < n_rows; ++row) {
      const double* const own = votes_of(row);
      if (own == nullptr) continue;
      const double* const best = std::max_element(own, own + n_clusters);
      users.cluster[row] = static_cast<int>(best - own);
      users.probability[row] = *best / std::accumulate(own, own + n_clusters, 0.0);
    }
  }
  return users;
}

}  // namespace dppl::mixture
