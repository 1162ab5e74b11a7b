#include "mixture/sampler/birth_death.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dppl::mixture {
namespace {

class BirthsAndDeaths {
 public:
  BirthsAndDeaths(Chain& chain, WeightTable& table) : chain_(chain), table_(table) {
    for (const Members& members : chain.members) {
      int& n_common = n_common_.emplace_back();
      for (const ListCount& member : members)
        n_common += chain.data.is_common(member.list) ? member.n_users : 0;
    }
  }

  void try_birth() {
    int user = chain_.rng.below(chain_.data.n_common_users);
    int current = 0;
    while (user >= n_common_[current]) user -= n_common_[current++];
    if (chain_.components[current].size == 1) return;
    const std::size_t place = find_user(chain_.members[current], user, chain_.data.n_common_lists);
    const int list = chain_.members[current][place].list;
    resize(current, -1);
    if (!chain_.rng.accept(log_birth_ratio(list))) {
      resize(current, 1);
      return;
    }
    remove_user(chain_.members[current], place);
    Component born = draw_singleton(chain_.list(list), chain_.model, chain_.beta, chain_.rng);
    table_.set(chain_.n_components(), born, chain_.beta, chain_.rng);
    chain_.components.push_back(std::move(born));
    chain_.members.push_back({{list, 1}});
    n_common_.push_back(1);
  }

  void try_death() {
    const std::vector<int> candidates = singletons();
    if (candidates.empty()) return;
    const int current = candidates[chain_.rng.below(candidates.size())];
    const int list = chain_.members[current][0].list;
    resize(current, -1);
    const bool dies = chain_.rng.accept(-log_birth_ratio(list));
    const int target = dies ? scratch_.scores.draw(table_.width(), current, chain_.rng) : current;
    resize(target, 1);
    chain_.members[current].clear();
    chain_.members[target].push_back({list, 1});
  }

 private:
  void resize(const int component, const int change) {
    chain_.components[component].size += change;
    n_common_[component] += change;
  }

  std::vector<int> singletons() const {
    std::vector<int> found;
    for (int c = 0; c < chain_.n_components(); ++c) {
      if (chain_.components[c].size == 1 && n_common_[c] == 1) found.push_back(c);
    }
    return found;
  }

  // For a user who has left: the odds of starting a component against joining one, times the odds
  // of being chosen for a death against being chosen for a birth.
  double log_birth_ratio(const int index) {
    std::vector<double> prior_weights(table_.width());
    int n_occupied = 0;
    for (int c = 0; c < chain_.n_components(); ++c) {
      prior_weights[c] = chain_.prior.join_weight(chain_.components[c].size);
      n_occupied += prior_weights[c] > 0 ? 1 : 0;
    }
    const List list = chain_.list(index);
    const double proposal_odds = chain_.data.n_common_users / (count_of(singletons()) + 1.0);
    return std::log(chain_.prior.new_weight(n_occupied) * proposal_odds) +
           chain_.model.log_marginal(list) - table_.log_prob(list, prior_weights, scratch_);
  }

  Chain& chain_;
  WeightTable& table_;
  std::vector<int> n_common_;  // By component: its users with common lists.
  WeightTable::Scratch scratch_;
};

}  // namespace

void try_births_and_deaths(Chain& chain, WeightTable& table) {
  BirthsAndDeaths moves(chain, table);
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
