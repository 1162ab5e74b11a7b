#include "mixture/sampler/anchors.h"

#include <cmath>

namespace dppl::mixture {

std::vector<Anchor> draw_anchors(Chain& chain) {
  std::vector<Anchor> anchors;
  for (int c = 0; c < chain.n_components(); ++c) {
    const Members& members = chain.members[c];
    const int size = chain.components[c].size;
    const int user = chain.rng.below(size);
    const std::size_t place =
        size == count_of(members) ? user : find_user(members, user, chain.data.lists.count());
    const double scale = std::exp(-chain.rng.exponential() / size);
    anchors.push_back(
        {members[place].list, scale, scale * chain.rng.gamma(chain.prior.join_weight(size))});
  }
  return anchors;
}

}  // namespace dppl::mixture
