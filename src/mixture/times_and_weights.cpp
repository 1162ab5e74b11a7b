#include <utility>

#include "common/parallel/parallel_for.h"
#include "mixture/updates.h"

namespace dppl {
namespace {

// The users of one cluster who have the same list.
struct Party {
  int list;
  int n_users;
};

std::vector<std::vector<Party>> parties_by_cluster(const Chain& chain) {
  std::vector<std::vector<Party>> parties(chain.clusters.size());
  std::vector<int> n_users(chain.clusters.size());
  std::vector<int> present(chain.clusters.size() + 1);
  for (int list = 0; list < chain.data.lists.count(); ++list) {
    int n_present = 0;
    for (int user = chain.data.first_user[list]; user < chain.data.first_user[list + 1]; ++user) {
      present[n_present] = chain.label[user];
      n_present += n_users[chain.label[user]]++ == 0 ? 1 : 0;
    }
    for (int k = 0; k < n_present; ++k) {
      parties[present[k]].push_back({list, std::exchange(n_users[present[k]], 0)});
    }
  }
  return parties;
}

void draw_cluster_times(Chain& chain, Cluster& cluster, const std::vector<Party>& parties,
                        Workspace& space, Rng& rng) {
  constexpr int kCellsInCache = 20'000;
  const bool outgrows_cache = count_of(cluster.cells) > kCellsInCache;
  space.weights.load(cluster);
  for (int i = 0; i < count_of(parties); ++i) {
    chain.job.checkpoint();
    fetch_lists_ahead(i, count_of(parties),
                      [&](const int j) { return chain.list(parties[j].list); });
    const Party& party = parties[i];
    const List list = chain.list(party.list);
    const bool rare = party.list >= chain.data.n_common_lists;
    double* const gaps = rare ? chain.rare_gaps(party.list) : space.gaps_for(list);
    for (int k = 0; outgrows_cache && k < list.size; ++k) {
      space.weights.prefetch(list.item[k]);
      space.tally.prefetch(list.item[k]);
    }
    space.weights.start_race(chain.catalogue, list, space.race);
    space.race.draw_gaps(party.n_users, gaps, rng);
    if (const char* const tied = chain.data.lists.ties(party.list)) {
      space.race.reorder_ties(chain.order.data() + chain.data.lists.start[party.list], tied, gaps,
                              rng);
    }
    space.tally.add(list, gaps, party.n_users);
  }
  Cluster tallied = space.weights.carry_over(space.tally.finish(std::move(space.spare_cells)));
  space.spare_cells = std::exchange(cluster, std::move(tallied)).cells;
}

}  // namespace

void draw_times(Chain& chain) {
  const std::vector<std::vector<Party>> parties = parties_by_cluster(chain);
  const std::uint64_t seed = chain.rng();
  parallel_for(chain.n_clusters(), chain.threads(), [&](const int c, const int worker) {
    Rng rng(seed, c);
    draw_cluster_times(chain, chain.clusters[c], parties[c], chain.workspaces[worker], rng);
  });
}

void draw_all_weights(Chain& chain) {
  std::vector<int> a_member(chain.clusters.size());
  for (int user = 0; user < chain.data.n_users(); ++user) a_member[chain.label[user]] = user;
  const std::uint64_t seed = chain.rng();
  parallel_for(chain.n_clusters(), chain.threads(), [&](const int c, int /*worker*/) {
    chain.job.checkpoint();
    Rng rng(seed, c);
    Cluster& cluster = chain.clusters[c];
    if (cluster.size == 1) {
      cluster =
          draw_lone_cluster(chain.list_of_user(a_member[c]), chain.catalogue, chain.beta, rng);
      return;
    }
    draw_weights(cluster, chain.catalogue, chain.beta, rng);
    redraw_total(cluster, chain.catalogue, chain.beta, rng);
  });
}

}  // namespace dppl
