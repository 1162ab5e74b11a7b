#include <algorithm>
#include <cmath>
#include <queue>
#include <unordered_map>
#include <utility>

#include "mixture/init/search.h"
#include "mixture/init/split_test.h"

namespace dppl::mixture {
namespace {

struct Split {
  double gain = -kInfinity;
  int component = 0;
  std::array<Members, 2> members;

  bool operator<(const Split& other) const { return gain < other.gain; }
};

// Takes out the users with the component's least popular items, and returns their lists. Items that
// one user alone lists are noise, and do not count.
std::vector<int> take_outliers(Chain& chain, Members& members, const int n_outliers) {
  std::vector<int> lists(members.size());
  std::transform(members.begin(), members.end(), lists.begin(),
                 [](const ListCount& x) { return x.list; });
  const Subproblem problem(chain, lists, 1);
  std::vector<double> rarity(problem.n_items());
  for (int i = 0; i < problem.n_users(); ++i) {
    for (const int item : problem.list(i)) rarity[item] += members[i].n_users;
  }
  for (double& n_listing : rarity) n_listing = n_listing > 1 ? 1 / std::sqrt(n_listing) : 0;

  std::vector<std::pair<double, int>> ranked;
  for (int i = 0; i < problem.n_users(); ++i) {
    double total = 0;
    int n_shared = 0;
    for (const int item : problem.list(i)) {
      total += rarity[item];
      n_shared += rarity[item] > 0 ? 1 : 0;
    }
    ranked.emplace_back(-total / (n_shared + 1), i);
  }
  std::partial_sort(ranked.begin(), ranked.begin() + std::min(n_outliers, count_of(ranked)),
                    ranked.end());

  std::vector<int> outliers;
  for (auto next = ranked.begin(); count_of(outliers) < n_outliers; ++next) {
    ListCount& member = members[next->second];
    const int n_taken = std::min(member.n_users, n_outliers - count_of(outliers));
    outliers.insert(outliers.end(), n_taken, member.list);
    member.n_users -= n_taken;
  }
  drop_unused_lists(members);
  return outliers;
}

// The list that over half of the users have, or -1.
int majority_list(const Members& members) {
  const int half = count_users(members) / 2;
  std::unordered_map<int, int> n_users;
  for (const ListCount& member : members) {
    if ((n_users[member.list] += member.n_users) > half) return member.list;
  }
  return -1;
}

// Where nearly all users have one list, the test's odds are mostly noise.
bool share_majority(const std::array<Members, 2>& halves) {
  const int list = majority_list(halves[0]);
  return list >= 0 && list == majority_list(halves[1]);
}

// Two random users find a large part of a component. A small part hides from them, and from a
// sample, so the second try starts from the outliers.
Split find_split(Chain& chain, const int component, const SearchEffort& effort) {
  const int n_users = count_users(chain.members[component]);
  int n_outliers = 0;
  for (int attempt = 0; n_users > 1 && attempt < (effort.tries_outliers ? 2 : 1); ++attempt) {
    Members others = chain.members[component];
    std::vector<int> lists =
        attempt == 0 ? std::vector<int>() : take_outliers(chain, others, n_outliers);
    const std::vector<int> sample = take_sample(chain, others, effort.sample_entries);
    lists.insert(lists.end(), sample.begin(), sample.end());
    SplitTest test(chain, lists, n_users);
    if (attempt == 0) {
      test.start_from_anchors();
    } else {
      test.start_from_front(n_outliers);
    }
    test.explore(Options::kExploringSteps);
    const double log_odds = test.log_odds(count_of(chain.members));
    if (log_odds > 0) {
      Split split{log_odds * n_users / count_of(lists), component, test.divide(others)};
      if (!share_majority(split.members)) return split;
    }
    n_outliers = 1 + count_of(lists) / Options::kUsersPerOutlier;
  }
  return {};
}

}  // namespace

// Takes the best split first, which matters when the number of components is limited.
bool split_components(Chain& chain, const SearchEffort& effort) {
  const auto has_room = [&] { return chain.prior.new_weight(count_of(chain.members)) > 0; };
  std::priority_queue<Split> splits;
  const auto examine = [&](const int component) {
    if (!has_room()) return;
    Split split = find_split(chain, component, effort);
    if (split.gain > 0) splits.push(std::move(split));
  };
  for (int c = 0; c < chain.n_components(); ++c) examine(c);

  while (!splits.empty() && has_room()) {
    const int component = splits.top().component;
    chain.members[component] = splits.top().members[0];
    chain.members.push_back(splits.top().members[1]);
    splits.pop();
    examine(component);
    examine(count_of(chain.members) - 1);
  }
  if (count_of(chain.members) == chain.n_components()) return false;
  refit_components(chain);
  return true;
}

}  // namespace dppl::mixture
