#include "mixture/births.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dppl {
namespace {

class BirthsAndDeaths {
 public:
  BirthsAndDeaths(Chain& chain, WeightTable& table, std::vector<int>& cluster_of_lane)
      : chain_(chain),
        table_(table),
        cluster_of_lane_(cluster_of_lane),
        member_xor_(chain.clusters.size()) {
    for (int user = 0; user < chain.data.n_users(); ++user) member_xor_[chain.label[user]] ^= user;
  }

  void try_birth() {
    const int user = chain_.rng.below(chain_.data.n_common_users());
    const int home = chain_.label[user];
    if (chain_.clusters[home].size == 1) return;
    leave(user);
    if (!chain_.rng.accept(log_birth_ratio(user))) {
      join(user, home);
      return;
    }
    Cluster born =
        draw_lone_cluster(chain_.list_of_user(user), chain_.catalogue, chain_.beta, chain_.rng);
    table_.set(count_of(cluster_of_lane_), born, chain_.beta, chain_.rng);
    cluster_of_lane_.push_back(chain_.n_clusters());
    member_xor_.push_back(user);
    chain_.label[user] = chain_.n_clusters();
    chain_.clusters.push_back(std::move(born));
  }

  void try_death() {
    const std::vector<int> lone = lone_users();
    if (lone.empty()) return;
    const int user = lone[chain_.rng.below(lone.size())];
    const int home = chain_.label[user];
    leave(user);
    const bool dies = chain_.rng.accept(-log_birth_ratio(user));
    join(user, dies ? cluster_of_lane_[scratch_.scores.draw(table_.lanes(), 0, chain_.rng)] : home);
  }

 private:
  void leave(const int user) {
    --chain_.clusters[chain_.label[user]].size;
    member_xor_[chain_.label[user]] ^= user;
  }

  void join(const int user, const int cluster) {
    chain_.label[user] = cluster;
    ++chain_.clusters[cluster].size;
    member_xor_[cluster] ^= user;
  }

  std::vector<int> lone_users() const {
    std::vector<int> lone;
    for (int c = 0; c < chain_.n_clusters(); ++c) {
      if (chain_.clusters[c].size == 1 && member_xor_[c] < chain_.data.n_common_users()) {
        lone.push_back(member_xor_[c]);
      }
    }
    return lone;
  }

  // For a user who has left: the odds of founding a cluster against joining one, times the odds
  // of being picked for a death against being picked for a birth.
  double log_birth_ratio(const int user) {
    std::vector<double> pulls(table_.lanes());
    int n_clusters = 0;
    for (int lane = 0; lane < count_of(cluster_of_lane_); ++lane) {
      pulls[lane] = chain_.prior.join_weight(chain_.clusters[cluster_of_lane_[lane]].size);
      n_clusters += pulls[lane] > 0 ? 1 : 0;
    }
    const List list = chain_.list_of_user(user);
    const double pick_odds = chain_.data.n_common_users() / (count_of(lone_users()) + 1.0);
    return std::log(chain_.prior.new_weight(n_clusters) * pick_odds) +
           chain_.catalogue.log_marginal(list) - table_.weigh(list, pulls, scratch_);
  }

  Chain& chain_;
  WeightTable& table_;
  std::vector<int>& cluster_of_lane_;
  std::vector<int> member_xor_;  // By cluster. For a cluster of one, this is its user.
  WeightTable::Scratch scratch_;
};

}  // namespace

void try_births_and_deaths(Chain& chain, WeightTable& table, std::vector<int>& cluster_of_lane) {
  BirthsAndDeaths moves(chain, table, cluster_of_lane);
  // A full Gibbs scan would found about alpha clusters.
  const auto attempts = static_cast<int>(std::min(8 + 4 * chain.prior.alpha, 200.0));
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (chain.rng.uniform() < 0.5) {
      moves.try_birth();
    } else {
      moves.try_death();
    }
  }
}

}  // namespace dppl
