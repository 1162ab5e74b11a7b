#pragma once

#include <cmath>

#include "common/numerics.h"

namespace dppl::mixture {

// The distribution of the partition: a Dirichlet process, or a finite mixture with Dirichlet(alpha
// / K) shares. Only components that have users are ever stored.
struct PartitionPrior {
  double alpha = 1;
  int max_components = 0;  // K, or 0 for the Dirichlet process.

  double pseudo_count() const { return max_components == 0 ? 0 : alpha / max_components; }

  // The prior weight, for one more user, of a component with `size` users and of a new one.
  double join_weight(const int size) const { return size == 0 ? 0 : size + pseudo_count(); }
  double new_weight(const int n_components) const {
    return max_components == 0 ? alpha : (max_components - n_components) * pseudo_count();
  }

  // log of the prior weights that grow a component from one user to `size`.
  double log_growth(const int size) const { return log_rising(1 + pseudo_count(), size - 1); }

  // log prior odds of two components against their union, which is one of `n_components`.
  double log_split_odds(const int size_a, const int size_b, const int n_components) const {
    return std::log(new_weight(n_components)) + log_growth(size_a) + log_growth(size_b) -
           log_growth(size_a + size_b);
  }
};

}  // namespace dppl::mixture
