#include <utility>

#include "common/parallel/parallel_for.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture {
namespace {

void draw_component_times(Chain& chain, Component& component, const Members& members,
                          Workspace& space, Rng& rng) {
  constexpr int kCellsInCache = 20'000;
  const bool outgrows_cache = count_of(component.cells) > kCellsInCache;
  space.weights.load(component);
  for (int i = 0; i < count_of(members); ++i) {
    chain.job.checkpoint();

    const ListCount& member = members[i];
    const List list = chain.prefetched_list(members, i);
    const bool rare = !chain.data.is_common(member.list);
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

  const std::uint64_t seed = chain.rng();
  parallel_for(chain.n_components(), chain.threads(), [&](const int c, const int worker) {
    Rng rng(seed, c);
    draw_component_times(chain, chain.components[c], chain.members[c],
                         chain.scratch.workspaces[worker], rng);
  });
}

void draw_all_weights(Chain& chain) {
  chain.begin_update(Current::kStatistics, Current::kWeights);
  const std::uint64_t seed = chain.rng();
  parallel_for(chain.n_components(), chain.threads(), [&](const int c, int /*worker*/) {
    chain.job.checkpoint();
    Rng rng(seed, c);
    Component& component = chain.components[c];
    if (component.size == 1) {
      component =
          draw_singleton(chain.list(chain.members[c][0].list), chain.model, chain.beta, rng);
      return;
    }
    draw_weights(component, chain.model, chain.beta, rng);
    redraw_total(component, chain.model, chain.beta, rng);
  });
}

}  // namespace dppl::mixture
