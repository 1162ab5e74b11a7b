#include "mixture/sampler/birth_death.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dppl::mixture {
namespace {

class BirthsAndDeaths {
 public:
  BirthsAndDeaths(Chain& chain, WeightTable& table, std::vector<int>& component_of_column)
      : chain_(chain),
        table_(table),
        component_of_column_(component_of_column),
        member_xor_(chain.components.size()) {
    for (int user = 0; user < chain.data.n_users(); ++user) member_xor_[chain.label[user]] ^= user;
  }

  void try_birth() {
    const int user = chain_.rng.below(chain_.data.n_common_users());
    const int current = chain_.label[user];
    if (chain_.components[current].size == 1) return;
    leave(user);
    if (!chain_.rng.accept(log_birth_ratio(user))) {
      join(user, current);
      return;
    }
    Component born =
        draw_singleton(chain_.list_of_user(user), chain_.model, chain_.beta, chain_.rng);
    table_.set(count_of(component_of_column_), born, chain_.beta, chain_.rng);
    component_of_column_.push_back(chain_.n_components());
    member_xor_.push_back(user);
    chain_.label[user] = chain_.n_components();
    chain_.components.push_back(std::move(born));
  }

  void try_death() {
    const std::vector<int> singleton = singleton_users();
    if (singleton.empty()) return;
    const int user = singleton[chain_.rng.below(singleton.size())];
    const int current = chain_.label[user];
    leave(user);
    const bool dies = chain_.rng.accept(-log_birth_ratio(user));
    join(user, dies ? component_of_column_[scratch_.scores.draw(table_.width(), 0, chain_.rng)]
                    : current);
  }

 private:
  void leave(const int user) {
    --chain_.components[chain_.label[user]].size;
    member_xor_[chain_.label[user]] ^= user;
  }

  void join(const int user, const int component) {
    chain_.label[user] = component;
    ++chain_.components[component].size;
    member_xor_[component] ^= user;
  }

  std::vector<int> singleton_users() const {
    std::vector<int> singleton;
    for (int c = 0; c < chain_.n_components(); ++c) {
      if (chain_.components[c].size == 1 && member_xor_[c] < chain_.data.n_common_users()) {
        singleton.push_back(member_xor_[c]);
      }
    }
    return singleton;
  }

  // For a user who has left: the odds of starting a component against joining one, times the odds
  // of being chosen for a death against being chosen for a birth.
  double log_birth_ratio(const int user) {
    std::vector<double> prior_weights(table_.width());
    int n_components = 0;
    for (int column = 0; column < count_of(component_of_column_); ++column) {
      prior_weights[column] =
          chain_.prior.join_weight(chain_.components[component_of_column_[column]].size);
      n_components += prior_weights[column] > 0 ? 1 : 0;
    }
    const List list = chain_.list_of_user(user);
    const double proposal_odds = chain_.data.n_common_users() / (count_of(singleton_users()) + 1.0);
    return std::log(chain_.prior.new_weight(n_components) * proposal_odds) +
           chain_.model.log_marginal(list) - table_.log_prob(list, prior_weights, scratch_);
  }

  Chain& chain_;
  WeightTable& table_;
  std::vector<int>& component_of_column_;
  std::vector<int> member_xor_;  // By component. For a component of one, this is its user.
  WeightTable::Scratch scratch_;
};

}  // namespace

void try_births_and_deaths(Chain& chain, WeightTable& table,
                           std::vector<int>& component_of_column) {
  BirthsAndDeaths moves(chain, table, component_of_column);
  const auto attempts = static_cast<int>(
      std::min(Options::kMinBirthAttempts + Options::kBirthAttemptsPerAlpha * chain.prior.alpha,
               Options::kMaxBirthAttempts));
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (chain.rng.uniform() < 0.5) {
      moves.try_birth();
    } else {
      moves.try_death();
    }
  }
}

}  // namespace dppl::mixture
