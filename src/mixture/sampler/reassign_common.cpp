#include <utility>

#include "mixture/sampler/anchors.h"
#include "mixture/sampler/birth_death.h"
#include "mixture/sampler/common_labels.h"
#include "mixture/sampler/hamiltonian.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture {
namespace {

// Returns the former members.
std::vector<Members> replace_members(Chain& chain, const std::vector<Anchor>& anchors,
                                     std::vector<Members> members) {
  for (int c = 0; c < chain.n_components(); ++c) {
    if (chain.data.is_common(anchors[c].list)) members[c].push_back({anchors[c].list, 1});
    for (const ListCount& member : chain.members[c]) {
      if (!chain.data.is_common(member.list)) members[c].push_back(member);
    }
    chain.components[c].size = count_users(members[c]);
  }
  return std::exchange(chain.members, std::move(members));
}

void make_cells_for_arrivals(Chain& chain, std::vector<Members> former, const WeightTable& table) {
  former.resize(chain.members.size());
  std::vector<int> last_component(chain.data.lists.count(), -1);
  for (int c = 0; c < chain.n_components(); ++c) {
    if (!table.has_shares(c)) continue;
    for (const ListCount& member : former[c]) last_component[member.list] = c;
    std::vector<List> arrivals;
    for (const ListCount& member : chain.members[c]) {
      if (last_component[member.list] != c) arrivals.push_back(chain.list(member.list));
    }
    table.make_cells(c, arrivals, chain.components[c]);
  }
}

}  // namespace

double reassign_common_users(Chain& chain) {
  chain.begin_update(Current::kWeights, Current::kWeights);
  if (chain.data.n_common_lists == 0) return 0;
  std::vector<Anchor> anchors = draw_anchors(chain);
  if (chain.tuning.leapfrog_step > 0 && chain.data.n_common_items > 0)
    move_weights_and_intensities(chain, anchors);

  WeightTable table(chain.model, chain.data.n_common_items, chain.n_components());
  std::vector<double> intensities;
  std::vector<int> n_free = chain.data.list_users;
  for (int c = 0; c < chain.n_components(); ++c) {
    chain.job.checkpoint();
    table.set(c, chain.components[c], chain.beta, chain.rng);
    intensities.push_back(anchors[c].intensity);
    --n_free[anchors[c].list];
  }
  CommonLabels labels = draw_common_labels(chain, table, intensities, n_free);
  if (!chain.settings.single_moves) return labels.log_likelihood;

  std::vector<Members> former = replace_members(chain, anchors, std::move(labels.members));
  try_births_and_deaths(chain, table);
  make_cells_for_arrivals(chain, std::move(former), table);
  chain.drop_empty_components();
  return labels.log_likelihood;
}

}  // namespace dppl::mixture
