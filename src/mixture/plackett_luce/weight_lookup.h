#pragma once

#include "common/huge_page_vector.h"
#include "mixture/model/component.h"
#include "mixture/plackett_luce/likelihood.h"

namespace dppl::mixture {

// One component's weights by item number.
class WeightLookup {
 public:
  explicit WeightLookup(const int n_items) : weight_(n_items) {}

  // The component must outlive its use here, and have a cell for each item that is asked for.
  void load(const Component& component);

  DPPL_PREFETCH void prefetch(const int item) const { __builtin_prefetch(&weight_[item]); }

  void look_up(const PlackettLuce& model, List list, ListWeights& list_weights);

  // Gives the loaded weights to new statistics of the same component, and unloads them. The weights
  // of items that no member lists any longer go back to the pool.
  Component carry_over(Component counted);

 private:
  double sum_unlisted(List list, const ListWeights& list_weights);

  const Component* component_ = nullptr;
  double total_ = 0;
  HugePageVector<double> weight_;
};

}  // namespace dppl::mixture
