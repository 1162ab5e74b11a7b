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

class Move {
 public:
  Move(Chain& chain, const std::array<int, 2> anchors)
      : chain_(chain),
        labels_{chain.label[anchors[0]], chain.label[anchors[1]]},
        problem_(chain, shuffled_members(anchors), chain.components[labels_[0]].prior_rate),
        sides_(problem_.n_users()) {
    for (int i = 0; i < problem_.n_users(); ++i) {
      sides_[i] = chain.label[problem_.user(i)] == labels_[0] ? 0 : 1;
    }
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

    for (int i = 0; i < problem_.n_users(); ++i) {
      if (sides_[i] == 1) chain_.label[problem_.user(i)] = chain_.n_components();
    }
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

    for (int i = 0; i < problem_.n_users(); ++i) chain_.label[problem_.user(i)] = labels_[0];
    chain_.components[labels_[0]] = normalised(with_weights(whole));
    chain_.components[labels_[1]] = {};
    chain_.drop_empty_components();
  }

 private:
  std::vector<int> shuffled_members(const std::array<int, 2> anchors) {
    std::vector<int> users;
    for (int user = 0; user < chain_.data.n_users(); ++user) {
      const bool inside = chain_.label[user] == labels_[0] || chain_.label[user] == labels_[1];
      if (inside && user != anchors[0] && user != anchors[1]) users.push_back(user);
    }
    chain_.rng.shuffle_front(users, users.size());
    users.insert(users.begin(), anchors.begin(), anchors.end());
    return users;
  }

  void draw_times(const int side, const double time_scale) {
    Workspace& space = chain_.scratch.workspaces[0];
    space.weights.load(chain_.components[labels_[side]]);
    for (int i = 0; i < problem_.n_users(); ++i) {
      const List list = chain_.prefetched_list(problem_.users(), i);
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
    const double anchor_odds = (whole.size - 1.0) / (chain_.data.n_users() - halves[0].size);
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

}  // namespace

void split_or_merge(Chain& chain) {
  chain.begin_update(Current::kWeights, Current::kWeights);
  const bool split = chain.rng.uniform() < 0.5;
  if (split && chain.prior.new_weight(chain.n_components()) == 0) return;
  const int n_users = chain.data.n_users();
  const int first = chain.rng.below(n_users);
  const int size = chain.components[chain.label[first]].size;
  const int n_partners = split ? size - 1 : n_users - size;
  if (n_partners == 0) return;

  int second = -1;
  for (int to_pass = chain.rng.below(n_partners); to_pass >= 0;) {
    ++second;
    if (second != first && (chain.label[second] == chain.label[first]) == split) --to_pass;
  }
  Move move(chain, {first, second});
  if (split) {
    move.try_split();
  } else {
    move.try_merge();
  }
}

}  // namespace dppl::mixture
