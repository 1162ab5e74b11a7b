#include "mixture/init/mode_search.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "mixture/init/search.h"
#include "mixture/sampler/common_labels.h"
#include "mixture/sampler/dense_mixture.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture {
namespace {

struct Mode {
  DenseMixture mixture;
  double log_likelihood;
};

class ModeSearch {
 public:
  explicit ModeSearch(Chain& chain) : chain_(chain), tree_(chain.prefix_tree()) {
    tree_.set_users(chain.data.list_users);
  }

  double cost_of_climb(const int n_components) const {
    return Options::kEmSteps * tree_.cost(n_components);
  }

  Mode climb(DenseMixture mixture) {
    DenseMixture previous = mixture;
    for (int step = 0; step < Options::kEmSteps; ++step) {
      chain_.job.checkpoint();
      constexpr int kPlainSteps = 3;
      const bool is_plain = step < kPlainSteps || step >= Options::kEmSteps - kPlainSteps;
      DenseMixture next = em_step(mixture);
      if (!is_plain) add_momentum(mixture, previous, next);
      normalise(next);
      previous = std::exchange(mixture, std::move(next));
    }
    const double value = log_likelihood(chain_, mixture, chain_.data.list_users);
    return {std::move(mixture), value};
  }

  // Equal shares, and weights that are scattered around the first component's of `centre`.
  DenseMixture random_start(const DenseMixture& centre, const int n_components) {
    DenseMixture mixture(centre.n_items, n_components);
    for (int c = 0; c < n_components; ++c) {
      mixture.intensity[c] = 1;
      mixture.other_mass[c] = centre.other_mass[0];
      for (int item = 0; item < centre.n_items; ++item) {
        mixture.weight[mixture.cell(item, c)] =
            centre.weight[centre.cell(item, 0)] * chain_.rng.exponential();
      }
    }
    normalise(mixture);
    return mixture;
  }

  // One random component gives way, and another is split in a random direction.
  DenseMixture move_component(DenseMixture mixture) {
    const int dropped = chain_.rng.below(mixture.n_components);
    const int split =
        (dropped + 1 + chain_.rng.below(mixture.n_components - 1)) % mixture.n_components;
    mixture.intensity[dropped] = mixture.intensity[split] /= 2;
    for (int item = 0; item < mixture.n_items; ++item) {
      const double factor = std::exp(chain_.rng.normal() / 2);
      mixture.weight[mixture.cell(item, dropped)] =
          mixture.weight[mixture.cell(item, split)] * factor;
      mixture.weight[mixture.cell(item, split)] /= factor;
    }
    normalise(mixture);
    return mixture;
  }

 private:
  DenseMixture em_step(DenseMixture mixture) {
    const ExpectedStatistics& expected = tree_.expect(mixture);
    for (int c = 0; c < mixture.n_components; ++c) {
      mixture.intensity[c] = expected.size[c] + 1;
      for (int item = 0; item < mixture.n_items; ++item) {
        const std::size_t cell = mixture.cell(item, c);
        mixture.weight[cell] =
            (chain_.beta + expected.count[cell]) /
            (chain_.model.n_items * chain_.beta + std::max(expected.exposure[cell], 0.0));
      }
    }
    return mixture;
  }

  // Repeats most of the last step, on the log scale.
  static void add_momentum(const DenseMixture& last, const DenseMixture& previous,
                           DenseMixture& next) {
    const auto factor = [](const double ratio) {
      return std::pow(std::clamp(ratio, 0.5, 2.0), Options::kEmMomentum);
    };
    for (int c = 0; c < next.n_components; ++c) {
      next.intensity[c] *= factor(last.intensity[c] / previous.intensity[c]);
      for (int item = 0; item < next.n_items; ++item) {
        const std::size_t cell = next.cell(item, c);
        next.weight[cell] *= factor(last.weight[cell] / previous.weight[cell]);
      }
    }
  }

  static void normalise(DenseMixture& mixture) {
    const double total = std::accumulate(mixture.intensity.begin(), mixture.intensity.end(), 0.0);
    for (int c = 0; c < mixture.n_components; ++c) {
      mixture.intensity[c] /= total;
      double mass = 0;
      for (int item = 0; item < mixture.n_items; ++item)
        mass += mixture.weight[mixture.cell(item, c)];
      for (int item = 0; item < mixture.n_items; ++item) {
        double& weight = mixture.weight[mixture.cell(item, c)];
        weight = floored(weight * (1 - mixture.other_mass[c]) / mass);
      }
    }
  }

  Chain& chain_;
  PrefixTree& tree_;
};

// The users with rare lists all start in the largest component.
void move_chain_to(Chain& chain, const DenseMixture& mixture) {
  const auto first = mixture.intensity.begin();
  const std::vector<double> shares(first, first + mixture.n_components);
  chain.members =
      draw_common_labels(chain, make_table(chain, mixture), shares, chain.data.list_users).members;
  Members& largest = chain.members[std::max_element(shares.begin(), shares.end()) - shares.begin()];
  for (int list = chain.data.n_common_lists; list < chain.data.lists.count(); ++list)
    largest.push_back({list, 1});
  refit_components(chain);
}

}  // namespace

void start_from_many(Chain& chain, const int n_components) {
  ModeSearch search(chain);
  draw_all_weights(chain);
  const DenseMixture centre = search.climb(search.random_start(make_dense(chain, {0}), 1)).mixture;
  move_chain_to(chain, search.climb(search.random_start(centre, n_components)).mixture);
}

void search_modes(Chain& chain) {
  const int n_components = chain.prior.max_components;
  if (n_components > Options::kMaxSearchedComponents) return;
  ModeSearch search(chain);
  const int n_climbs = static_cast<int>(
      std::min<double>(Options::kClimbsPerComponent * n_components,
                       Options::kMaxSearchCost / search.cost_of_climb(n_components)));
  if (n_climbs < 2) return;

  draw_all_weights(chain);
  std::vector<int> occupied(chain.n_components());
  std::iota(occupied.begin(), occupied.end(), 0);
  DenseMixture present = make_dense(chain, occupied);
  for (const int c : occupied) present.intensity[c] = chain.components[c].size;
  draw_times(chain);
  const Mode at_chain = search.climb(present);
  const DenseMixture centre = search.climb(search.random_start(present, 1)).mixture;

  Mode best = search.climb(search.random_start(centre, n_components));
  if (count_of(occupied) == n_components && at_chain.log_likelihood > best.log_likelihood)
    best = at_chain;
  for (int i = 1; i < n_climbs; ++i) {
    const bool is_fresh = i < n_climbs / 4;
    Mode found = search.climb(is_fresh ? search.random_start(centre, n_components)
                                       : search.move_component(best.mixture));
    if (found.log_likelihood > best.log_likelihood) best = std::move(found);
  }
  // Components that the chain has left empty must pay for their weights, as in the BIC.
  const double penalty =
      (n_components - count_of(occupied)) * present.n_items * std::log(chain.data.n_users) / 2;
  if (best.log_likelihood > at_chain.log_likelihood + penalty + 1)
    move_chain_to(chain, best.mixture);
}

}  // namespace dppl::mixture
