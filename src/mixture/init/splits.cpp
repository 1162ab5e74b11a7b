#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "mixture/init/search.h"
#include "mixture/init/split_test.h"

namespace dppl::mixture {
namespace {

struct Split {
  double gain = -kInfinity;
  std::array<std::vector<int>, 2> users;

  bool operator<(const Split& other) const { return gain < other.gain; }
};

// Moves the users with the component's least popular items to the front. Items that one user alone
// lists are noise, and do not count.
void put_outliers_first(Chain& chain, std::vector<int>& users, const int n_outliers) {
  const Subproblem problem(chain, users, 1);
  std::vector<double> rarity(problem.n_items());
  for (int i = 0; i < problem.n_users(); ++i) {
    for (const int item : problem.list(i)) rarity[item] += 1;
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
  std::partial_sort(ranked.begin(), ranked.begin() + n_outliers, ranked.end());
  std::vector<char> is_outlier(users.size());
  for (int k = 0; k < n_outliers; ++k) is_outlier[ranked[k].second] = 1;
  users.clear();
  for (const char wanted : {char{1}, char{0}}) {
    for (int i = 0; i < problem.n_users(); ++i) {
      if (is_outlier[i] == wanted) users.push_back(problem.user(i));
    }
  }
}

// Two random users find a large part of a component. A small part hides from them, and from a
// sample, so the second try starts from the outliers.
Split find_split(Chain& chain, std::vector<int> users, const SearchEffort& effort,
                 const int n_components) {
  Split split;
  if (users.size() < 2) return split;
  const int n_sampled = move_sample_to_front(chain, users, effort.sample_entries);
  for (const bool from_outliers : {false, true}) {
    if (from_outliers && !effort.tries_outliers) break;
    const int n_outliers = 1 + n_sampled / Options::kUsersPerOutlier;
    if (from_outliers) put_outliers_first(chain, users, n_outliers);
    SplitTest test(chain, {users.begin(), users.begin() + n_sampled}, count_of(users));
    if (from_outliers) {
      test.start_from_front(n_outliers);
    } else {
      test.start_from_anchors();
    }
    test.explore(Options::kExploringSteps);
    const double log_odds = test.log_odds(n_components);
    if (!(log_odds > 0)) continue;
    split.gain = log_odds * count_of(users) / n_sampled;
    const std::vector<char> sides = test.sides_of(users);
    for (int i = 0; i < count_of(users); ++i) split.users[sides[i]].push_back(users[i]);
    break;
  }
  return split;
}

}  // namespace

// Takes the best split first, which matters when the number of components is limited.
bool split_components(Chain& chain, const SearchEffort& effort) {
  int n_components = chain.n_components();
  const auto has_room = [&] { return chain.prior.new_weight(n_components) > 0; };
  std::priority_queue<Split> splits;
  const auto examine = [&](const std::vector<int>& users) {
    if (!has_room()) return;
    Split split = find_split(chain, users, effort, n_components);
    if (split.gain > 0) splits.push(std::move(split));
  };
  for (const std::vector<int>& users : chain.members()) examine(users);
  while (!splits.empty() && has_room()) {
    const Split split = splits.top();
    splits.pop();
    for (const int user : split.users[1]) chain.label[user] = n_components;
    ++n_components;
    for (const std::vector<int>& users : split.users) examine(users);
  }
  if (n_components == chain.n_components()) return false;
  refit_components(chain);
  return true;
}

}  // namespace dppl::mixture
