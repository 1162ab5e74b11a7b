#include "mixture/chain.h"

#include <utility>

namespace dppl {

Chain::Chain(const MixtureData& chain_data, const MixtureSettings& chain_settings,
             MixtureState state, const std::uint64_t seed, const int n_threads,
             const Job& chain_job)
    : MixtureState(std::move(state)),
      data(chain_data),
      catalogue(chain_data.catalogue),
      settings(chain_settings),
      job(chain_job),
      rng(seed),
      gaps_of_rare_lists(data.lists.item.size() - data.lists.start[data.n_common_lists]),
      local_item(data.n_seen(), -1) {
  for (int thread = 0; thread < n_threads; ++thread) workspaces.emplace_back(data);
  if (order.empty() && !data.lists.tied.empty()) order = data.lists.item;
}

std::vector<std::vector<int>> Chain::members() const {
  std::vector<std::vector<int>> users(clusters.size());
  for (int user = 0; user < data.n_users(); ++user) users[label[user]].push_back(user);
  return users;
}

void Chain::drop_empty_clusters() {
  std::vector<int> new_label(clusters.size());
  int n_kept = 0;
  for (int c = 0; c < n_clusters(); ++c) {
    if (clusters[c].size == 0) continue;
    if (n_kept != c) clusters[n_kept] = std::move(clusters[c]);
    new_label[c] = n_kept++;
  }
  if (n_kept == n_clusters()) return;
  clusters.resize(n_kept);
  for (int& cluster : label) cluster = new_label[cluster];
}

}  // namespace dppl
