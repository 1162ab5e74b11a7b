#include <utility>

#include "common/parallel/parallel_for.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture {
namespace {

// The users of one component who have the same list.
struct ListCount {
  int list;
  int n_users;
};

std::vector<std::vector<ListCount>> list_counts_by_component(const Chain& chain) {
  std::vector<std::vector<ListCount>> members(chain.components.size());
  std::vector<int> n_users(chain.components.size());
  std::vector<int> present(chain.components.size() + 1);
  for (int list = 0; list < chain.data.lists.count(); ++list) {
    int n_present = 0;
    for (int user = chain.data.first_user[list]; user < chain.data.first_user[list + 1]; ++user) {
      present[n_present] = chain.label[user];
      n_present += n_users[chain.label[user]]++ == 0 ? 1 : 0;
    }
    for (int k = 0; k < n_present; ++k) {
      members[present[k]].push_back({list, std::exchange(n_users[present[k]], 0)});
    }
  }
  return members;
}

void draw_component_times(Chain& chain, Component& component, const std::vector<ListCount>& members,
                          Workspace& space, Rng& rng) {
  constexpr int kCellsInCache = 20'000;
  const bool outgrows_cache = count_of(component.cells) > kCellsInCache;
  space.weights.load(component);
  for (int i = 0; i < count_of(members); ++i) {
    chain.job.checkpoint();
    prefetch_lists(i, count_of(members), [&](const int j) { return chain.list(members[j].list); });
    const ListCount& member = members[i];
    const List list = chain.list(member.list);
    const bool rare = member.list >= chain.data.n_common_lists;
    double* const times = rare ? chain.rare_times(member.list) : space.times_for(list);
    for (int k = 0; outgrows_cache && k < list.size; ++k) {
      space.weights.prefetch(list.item[k]);
      space.accumulator.prefetch(list.item[k]);
    }
    space.weights.look_up(chain.model, list, space.list_weights);
    draw_stage_times(space.list_weights, member.n_users, times, rng);
    if (const char* const tied = chain.data.lists.ties(member.list)) {
      space.ties.reorder(space.list_weights,
                         chain.order.data() + chain.data.lists.start[member.list], tied, times,
                         rng);
    }
    space.accumulator.add(list, times, member.n_users);
  }
  Component counted =
      space.weights.carry_over(space.accumulator.finish(std::move(space.spare_cells)));
  space.spare_cells = std::exchange(component, std::move(counted)).cells;
}

}  // namespace

void draw_times(Chain& chain) {
  chain.begin_update(Current::kWeights, Current::kBoth);
  const std::vector<std::vector<ListCount>> members = list_counts_by_component(chain);
  const std::uint64_t seed = chain.rng();
  parallel_for(chain.n_components(), chain.threads(), [&](const int c, const int worker) {
    Rng rng(seed, c);
    draw_component_times(chain, chain.components[c], members[c], chain.scratch.workspaces[worker],
                         rng);
  });
}

void draw_all_weights(Chain& chain) {
  chain.begin_update(Current::kStatistics, Current::kWeights);
  std::vector<int> a_member(chain.components.size());
  for (int user = 0; user < chain.data.n_users(); ++user) a_member[chain.label[user]] = user;
  const std::uint64_t seed = chain.rng();
  parallel_for(chain.n_components(), chain.threads(), [&](const int c, int /*worker*/) {
    chain.job.checkpoint();
    Rng rng(seed, c);
    Component& component = chain.components[c];
    if (component.size == 1) {
      component = draw_singleton(chain.list_of_user(a_member[c]), chain.model, chain.beta, rng);
      return;
    }
    draw_weights(component, chain.model, chain.beta, rng);
    redraw_total(component, chain.model, chain.beta, rng);
  });
}

}  // namespace dppl::mixture
