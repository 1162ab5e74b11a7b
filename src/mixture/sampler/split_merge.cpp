#include <algorithm>
#include <cmath>
#include <utility>

#include "mixture/sampler/split_proposal.h"
#include "mixture/sampler/updates.h"

// Two users anchor the move. The times of their components are drawn afresh and held fixed, the
// weights are integrated out, and an accepted move draws them again.
//
// Two components' times agree only if their total masses do, and those are independent a priori.
// The totals are not identified, so this move is free to give the second component's total another
// distribution: one that lies close to the first's.
namespace dppl::mixture {
namespace {

// log(second total / first total) is Cauchy, and no move is made beyond this.
constexpr double kWidestLogRatio = 30;

struct User {
  int list;
  char side;
};

// The users of one component or two, in random order. The first two are the anchors, and those of
// a merge come one from each component.
std::vector<User> shuffled_users(Chain& chain, const std::array<int, 2> labels) {
  std::vector<User> users;
  for (const int list : user_lists(chain.members[labels[0]])) users.push_back({list, 0});
  const std::size_t n_first = users.size();
  std::swap(users[0], users[chain.rng.below(n_first)]);
  if (labels[1] != labels[0]) {
    for (const int list : user_lists(chain.members[labels[1]])) users.push_back({list, 1});
    std::swap(users[1], users[n_first + chain.rng.below(users.size() - n_first)]);
  }
  for (std::size_t i = labels[1] != labels[0] ? 2 : 1; i < users.size(); ++i) {
    std::swap(users[i], users[i + chain.rng.below(users.size() - i)]);
  }
  return users;
}

std::vector<int> lists_of(const std::vector<User>& users) {
  std::vector<int> lists(users.size());
  std::transform(users.begin(), users.end(), lists.begin(), [](const User& x) { return x.list; });
  return lists;
}

class Move {
 public:
  Move(Chain& chain, const std::array<int, 2> labels, const std::vector<User>& users)
      : chain_(chain),
        labels_(labels),
        problem_(chain, lists_of(users), chain.components[labels[0]].prior_rate) {
    for (const User& user : users) sides_.push_back(user.side);
  }

  void try_split() {
    draw_times(0, 1);
    const Component whole = problem_.statistics(sides_, 0);
    const Allocation allocation = allocate_in_sequence(problem_, whole, sides_, false);
    Halves born{with_weights(allocation.halves[0]), with_weights(allocation.halves[1])};
    const double log_ratio =
        log_split_odds(whole, allocation.halves, chain_.n_components()) - allocation.log_prob +
        log_total_density_ratio(born[0].total_weight(), born[1].total_weight());
    if (!chain_.rng.accept(log_ratio)) return;

    chain_.members[labels_[0]] = members_on(0);
    chain_.members.push_back(members_on(1));
    chain_.components[labels_[0]] = normalised(std::move(born[0]));
    chain_.components.push_back(normalised(std::move(born[1])));
  }

  void try_merge() {
    const double first_total = chain_.components[labels_[0]].total_weight();
    const double cauchy = std::tan(kPi * (chain_.rng.uniform() - 0.5));
    const double second_total = first_total * std::exp(ratio_spread() * cauchy);
    const double log_total_ratio = log_total_density_ratio(first_total, second_total);
    if (log_total_ratio == -kInfinity) return;
    draw_times(0, 1);
    draw_times(1, chain_.components[labels_[1]].total_weight() / second_total);
    const Halves halves{problem_.statistics(sides_, 0), problem_.statistics(sides_, 1)};
    Component whole = halves[0];
    Component second = halves[1];
    absorb(second, whole);

    // The probability of allocating these halves is at most 1, so most merges fail without it.
    const double margin = chain_.rng.exponential() -
                          log_split_odds(whole, halves, chain_.n_components() - 1) -
                          log_total_ratio;
    if (!(margin > 0)) return;
    if (!(margin + allocate_in_sequence(problem_, whole, sides_, true).log_prob > 0)) return;

    Members& merged = chain_.members[labels_[0]];
    merged.insert(merged.end(), chain_.members[labels_[1]].begin(),
                  chain_.members[labels_[1]].end());
    chain_.components[labels_[0]] = normalised(with_weights(whole));
    chain_.components[labels_[1]] = {};
    chain_.drop_empty_components();
  }

 private:
  Members members_on(const int side) const {
    Members members;
    for (int i = 0; i < problem_.n_users(); ++i) {
      if (sides_[i] == side) members.push_back({problem_.source_lists()[i], 1});
    }
    return members;
  }

  void draw_times(const int side, const double time_scale) {
    Workspace& space = chain_.scratch.workspaces[0];
    space.weights.load(chain_.components[labels_[side]]);
    for (int i = 0; i < problem_.n_users(); ++i) {
      const List list = chain_.prefetched_list(problem_.source_lists(), i);
      if (sides_[i] != side) continue;
      chain_.job.checkpoint();
      double* const times = problem_.times(i);
      space.weights.look_up(chain_.model, list, space.list_weights);
      draw_stage_times(space.list_weights, 1, times, chain_.rng);
      for (int k = 0; k < list.size; ++k) times[k] *= time_scale;
    }
  }

  Component with_weights(const Component& local) {
    Component component = problem_.to_chain(local);
    draw_weights(component, chain_.model, chain_.beta, chain_.rng);
    return component;
  }

  Component normalised(Component component) {
    redraw_total(component, chain_.model, chain_.beta, chain_.rng);
    return component;
  }

  // The posterior odds of the halves, times the odds of choosing the anchors to merge or to split.
  double log_split_odds(const Component& whole, const Halves& halves,
                        const int n_components) const {
    const double anchor_odds = (whole.size - 1.0) / (chain_.data.n_users - halves[0].size);
    return std::log(anchor_odds) + log_odds_of_halves(problem_, whole, halves, n_components);
  }

  // About how well the halves' times tell their totals apart.
  double ratio_spread() const {
    const double prior_count = chain_.model.n_items * chain_.beta + 1;
    std::array<double, 2> count{prior_count, prior_count};
    for (int i = 0; i < problem_.n_users(); ++i) count[sides_[i]] += problem_.list(i).size;
    return std::sqrt(1 / count[0] + 1 / count[1]);
  }

  // The density of the second total's logarithm under this move's distribution, against its
  // prior's.
  double log_total_density_ratio(const double first_total, const double second_total) const {
    const double log_ratio = std::log(second_total / first_total);
    if (!(std::abs(log_ratio) < kWidestLogRatio)) return -kInfinity;
    const double spread = ratio_spread();
    const double shape = chain_.model.n_items * chain_.beta;
    const double mass = second_total * chain_.components[labels_[0]].prior_rate;
    return -std::log(kPi * (spread + log_ratio * log_ratio / spread)) -
           (shape * std::log(mass) - mass - log_gamma_function(shape));
  }

  Chain& chain_;
  std::array<int, 2> labels_;
  Subproblem problem_;
  std::vector<char> sides_;
};

// The component of a random user outside the component `excluded`, which may be -1.
int draw_component(Chain& chain, const int excluded) {
  int user =
      chain.rng.below(chain.data.n_users - (excluded < 0 ? 0 : chain.components[excluded].size));
  for (int c = 0;; ++c) {
    user -= c == excluded ? 0 : chain.components[c].size;
    if (user < 0) return c;
  }
}

}  // namespace

void split_or_merge(Chain& chain) {
  chain.begin_update(Current::kWeights, Current::kWeights);
  const bool split = chain.rng.uniform() < 0.5;
  if (split && chain.prior.new_weight(chain.n_components()) == 0) return;
  const int first = draw_component(chain, -1);
  if (split ? chain.components[first].size == 1 : chain.n_components() == 1) return;
  const int second = split ? first : draw_component(chain, first);

  // The limit is on the union, so it is the same for a move and its reverse.
  const int n_users = chain.components[first].size + (split ? 0 : chain.components[second].size);
  if (n_users > Options::kMaxSplitUsers + Options::kMaxSplitUsersPerList * chain.data.lists.count())
    return;
  Move move(chain, {first, second}, shuffled_users(chain, {first, second}));
  if (split) {
    move.try_split();
  } else {
    move.try_merge();
  }
}

}  // namespace dppl::mixture
