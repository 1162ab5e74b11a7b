#include <cmath>
#include <utility>

#include "mixture/two_way.h"
#include "mixture/updates.h"

// Two users anchor the move. The times of their clusters are drawn afresh and held fixed, the
// weights are integrated out, and an accepted move draws them again.
//
// Two clusters' times agree only if their total masses do, and those are independent a priori.
// The totals are not identified, so this move is free to give the second cluster's total another
// law: one that lies close to the first's.
namespace dppl {
namespace {

// log(second total / first total) is Cauchy, and no move is made beyond this.
constexpr double kWidestLogRatio = 30;

class Move {
 public:
  Move(Chain& chain, const std::array<int, 2> anchors)
      : chain_(chain),
        labels_{chain.label[anchors[0]], chain.label[anchors[1]]},
        problem_(chain, shuffled_members(anchors), chain.clusters[labels_[0]].unit),
        sides_(problem_.n_users()) {
    for (int i = 0; i < problem_.n_users(); ++i) {
      sides_[i] = chain.label[problem_.user(i)] == labels_[0] ? 0 : 1;
    }
  }

  void try_split() {
    draw_gaps(0, 1);
    const Cluster whole = problem_.tally(sides_, 0);
    const Allocation allocation = allocate_in_sequence(problem_, whole, sides_, false);
    Halves born{with_weights(allocation.halves[0]), with_weights(allocation.halves[1])};
    const double log_ratio = log_split_odds(whole, allocation.halves, chain_.n_clusters()) -
                             allocation.log_chance +
                             log_change_of_law(born[0].total_weight(), born[1].total_weight());
    if (!chain_.rng.accept(log_ratio)) return;

    for (int i = 0; i < problem_.n_users(); ++i) {
      if (sides_[i] == 1) chain_.label[problem_.user(i)] = chain_.n_clusters();
    }
    chain_.clusters[labels_[0]] = normalised(std::move(born[0]));
    chain_.clusters.push_back(normalised(std::move(born[1])));
  }

  void try_merge() {
    const double first_total = chain_.clusters[labels_[0]].total_weight();
    const double cauchy = std::tan(kPi * (chain_.rng.uniform() - 0.5));
    const double second_total = first_total * std::exp(ratio_spread() * cauchy);
    const double log_law = log_change_of_law(first_total, second_total);
    if (log_law == -kInfinity) return;
    draw_gaps(0, 1);
    draw_gaps(1, chain_.clusters[labels_[1]].total_weight() / second_total);
    const Halves halves{problem_.tally(sides_, 0), problem_.tally(sides_, 1)};
    Cluster whole = halves[0];
    Cluster second = halves[1];
    absorb(second, whole);

    // The chance of dealing out these halves is at most 1, so most merges fail without it.
    const double margin =
        chain_.rng.exponential() - log_split_odds(whole, halves, chain_.n_clusters() - 1) - log_law;
    if (!(margin > 0)) return;
    if (!(margin + allocate_in_sequence(problem_, whole, sides_, true).log_chance > 0)) return;

    for (int i = 0; i < problem_.n_users(); ++i) chain_.label[problem_.user(i)] = labels_[0];
    chain_.clusters[labels_[0]] = normalised(with_weights(whole));
    chain_.clusters[labels_[1]] = {};
    chain_.drop_empty_clusters();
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

  void draw_gaps(const int side, const double batch) {
    Workspace& space = chain_.workspaces[0];
    space.weights.load(chain_.clusters[labels_[side]]);
    for (int i = 0; i < problem_.n_users(); ++i) {
      const List list = chain_.list_in_turn(problem_.users(), i);
      if (sides_[i] != side) continue;
      chain_.job.checkpoint();
      double* const gaps = problem_.gaps(i);
      space.weights.start_race(chain_.catalogue, list, space.race);
      space.race.draw_gaps(1, gaps, chain_.rng);
      for (int k = 0; k < list.size; ++k) gaps[k] *= batch;
    }
  }

  Cluster with_weights(const Cluster& local) {
    Cluster cluster = problem_.to_chain(local);
    draw_weights(cluster, chain_.catalogue, chain_.beta, chain_.rng);
    return cluster;
  }

  Cluster normalised(Cluster cluster) {
    redraw_total(cluster, chain_.catalogue, chain_.beta, chain_.rng);
    return cluster;
  }

  // The posterior odds of the halves, times the odds of picking the anchors to merge or to split.
  double log_split_odds(const Cluster& whole, const Halves& halves, const int n_clusters) const {
    const double pick_odds = (whole.size - 1.0) / (chain_.data.n_users() - halves[0].size);
    return std::log(pick_odds) + log_odds_of_halves(problem_, whole, halves, n_clusters);
  }

  // About how well the halves' times tell their totals apart.
  double ratio_spread() const {
    const double prior_picks = chain_.catalogue.n_items * chain_.beta + 1;
    std::array<double, 2> picks{prior_picks, prior_picks};
    for (int i = 0; i < problem_.n_users(); ++i) picks[sides_[i]] += problem_.list(i).size;
    return std::sqrt(1 / picks[0] + 1 / picks[1]);
  }

  // The density of the second total's logarithm under this move's law, against its prior's.
  double log_change_of_law(const double first_total, const double second_total) const {
    const double log_ratio = std::log(second_total / first_total);
    if (!(std::abs(log_ratio) < kWidestLogRatio)) return -kInfinity;
    const double spread = ratio_spread();
    const double shape = chain_.catalogue.n_items * chain_.beta;
    const double mass = second_total * chain_.clusters[labels_[0]].unit;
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
  const bool split = chain.rng.uniform() < 0.5;
  if (split && chain.prior.new_weight(chain.n_clusters()) == 0) return;
  const int n_users = chain.data.n_users();
  const int first = chain.rng.below(n_users);
  const int size = chain.clusters[chain.label[first]].size;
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

}  // namespace dppl
