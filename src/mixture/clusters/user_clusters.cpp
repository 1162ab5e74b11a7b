#include "mixture/clusters/user_clusters.h"

#include <algorithm>
#include <numeric>

namespace dppl::mixture {

UserClusters find_user_clusters(const Data& data, const std::vector<LabelsView>& draws,
                                const Grouping& grouping, const Job& job) {
  // Lists are numbered by their first row, so that the rows visit the table of votes in order.
  std::vector<int> slot_of(data.lists.count(), -1);
  int n_slots = 0;
  for (const SourceRow& row : data.rows) {
    if (slot_of[row.list] < 0)
      std::fill_n(&slot_of[row.list], row.is_shared ? 1 : row.n_users, n_slots++);
  }

  // The table takes some of the lists at a time, which bounds its memory.
  constexpr int kMaxCells = 1 << 22;
  const std::size_t n_clusters = grouping.n_clusters;
  const int n_at_once = std::clamp(kMaxCells / grouping.n_clusters, 1, n_slots);
  UserClusters users{std::vector<int>(data.rows.size()), std::vector<double>(data.rows.size())};
  std::vector<int> row_slots;
  for (const SourceRow& row : data.rows) row_slots.push_back(slot_of[row.list]);
  std::vector<double> votes;
  for (int first = 0; first < n_slots; first += n_at_once) {
    votes.assign(n_at_once * n_clusters, 0);
    const auto votes_of = [&](const std::size_t row) {
      const int slot = row_slots[row] - first;
      return slot >= 0 && slot < n_at_once ? &votes[slot * n_clusters] : nullptr;
    };
    for (std::size_t draw = 0; draw < draws.size(); ++draw) {
      job.checkpoint();
      const std::vector<int>& cluster_of = grouping.cluster_of[draw];
      visit_labels(
          data, draws[draw], count_of(cluster_of),
          [&](const std::size_t row, int /*list*/, const int component, const int n_users) {
            if (double* const own = votes_of(row)) own[cluster_of[component]] += n_users;
          });
    }
    for (std::size_t row = 0; row < data.rows.size(); ++row) {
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
