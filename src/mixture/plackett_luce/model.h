#pragma once

#include <algorithm>

#include "common/lists.h"
#include "common/numerics.h"

namespace dppl::mixture {

// A component's weights sum to about 1, and none falls below this, so that the product of any two
// is a normal double.
constexpr double kMinWeight = 1e-140;

inline double floored(const double weight) { return std::max(weight, kMinWeight); }

// What a list means: the top of a ranking of the catalogue, or a ranking of a subset of it.
// Only this folder tells the two apart.
struct PlackettLuce {
  PlackettLuce() = default;
  PlackettLuce(const double catalogue_size, const bool ranks_subsets)
      : n_items(catalogue_size), subsets(ranks_subsets) {}
  explicit PlackettLuce(const Orderings& orderings)
      : PlackettLuce(orderings.n_items, orderings.subsets) {}

  // The number of choices that a list shows. A subset's last item was never chosen.
  int n_stages(const List list) const { return subsets ? std::max(list.size - 1, 0) : list.size; }
  bool chooses_every_entry() const { return !subsets; }
  bool offers_every_item() const { return !subsets; }

  // The number of items on offer at the list's first stage.
  double n_offered(const List list) const { return subsets ? list.size : n_items; }

  // The mass that is still on offer after the list's last choice. Calls whichever of the two
  // functions gives it: the mass of the unlisted items, or the weight of an item.
  template <typename UnlistedMass, typename WeightOf>
  auto mass_left(const List list, const UnlistedMass& unlisted_mass,
                 const WeightOf& weight_of) const {
    return subsets && list.size > 0 ? weight_of(list.item[list.size - 1]) : unlisted_mass();
  }

  // The part of a list's latent times during which every item of the catalogue was on offer.
  double time_exposing_all(const List list, const double* const times) const {
    return subsets || list.size == 0 ? 0 : times[0];
  }

  // log probability of one order under the prior, for any beta: (M - t)! / M!, or 1 / t!.
  double log_marginal(const List list) const {
    return -log_rising(n_offered(list) - list.size + 1, list.size);
  }

  // How many leading entries say anything. A last item or tie with nothing else on offer does not.
  int informative_size(const List list, const char* const tied) const {
    if (list.size == 0 || n_offered(list) > list.size) return list.size;
    const int last_tie = start_of_last_tie(tied, list.size);
    return subsets && last_tie > 0 ? list.size : last_tie;
  }

  double n_items = 0;
  bool subsets = false;
};

}  // namespace dppl::mixture
