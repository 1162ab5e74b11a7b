#include <algorithm>
#include <cmath>
#include <tuple>

#include "mixture/init/search.h"
#include "mixture/init/split_test.h"

namespace dppl::mixture {
namespace {

struct Pair {
  double similarity;
  int first;
  int second;
};

// Each component with its most similar one, by the Bhattacharyya coefficient of their weights.
std::vector<Pair> similar_pairs(Chain& chain) {
  for (Component& component : chain.components)
    set_mean_weights(component, chain.model, chain.beta);
  ItemIndex& index = chain.scratch.item_index;
  index.load(chain.components, chain.data.n_seen());
  std::vector<Pair> pairs;
  std::vector<double> similarity;
  for (int c = 0; c < chain.n_components(); ++c) {
    chain.job.checkpoint();
    const int min_count = chain.components[c].min_telling_count();
    similarity.assign(chain.components.size(), 0);
    for (const Cell& cell : chain.components[c].cells) {
      if (cell.count < min_count) continue;
      for (const ItemIndex::Entry& entry : index.rows[cell.item]) {
        similarity[entry.component] += std::sqrt(cell.weight * entry.weight);
      }
    }
    similarity[c] = 0;
    const auto best = std::max_element(similarity.begin(), similarity.end());
    const auto nearest = static_cast<int>(best - similarity.begin());
    if (*best > 0) pairs.push_back({*best, std::min(c, nearest), std::max(c, nearest)});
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

bool should_merge(Chain& chain, std::array<Members, 2> pair, const int sample_entries,
                  const int n_components) {
  const int n_users = count_users(pair[0]) + count_users(pair[1]);
  std::vector<int> first = take_sample(chain, pair[0], sample_entries / 2);
  const std::vector<int> second = take_sample(chain, pair[1], sample_entries / 2);
  const int n_first = count_of(first);
  first.insert(first.end(), second.begin(), second.end());
  SplitTest test(chain, first, n_users);
  test.start_from_front(n_first);
  return test.log_odds(n_components - 1) < 0;
}

}  // namespace

bool merge_components(Chain& chain, const int sample_entries) {
  std::vector<Members>& members = chain.members;
  int n_components = chain.n_components();
  // A merged component is found through the one that took its users.
  std::vector<int> merged_into(members.size(), -1);
  const auto present = [&](int c) {
    while (merged_into[c] >= 0) c = merged_into[c];
    return c;
  };
  for (const Pair& pair : similar_pairs(chain)) {
    const int first = present(pair.first);
    const int second = present(pair.second);
    if (first == second) continue;
    if (!should_merge(chain, {members[first], members[second]}, sample_entries, n_components))
      continue;

    members[first].insert(members[first].end(), members[second].begin(), members[second].end());
    members[second].clear();
    merged_into[second] = first;
    --n_components;
  }
  if (n_components == chain.n_components()) return false;
  refit_components(chain);
  return true;
}

}  // namespace dppl::mixture
