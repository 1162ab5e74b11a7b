#pragma once

#include <algorithm>

#include "common/lists.h"
#include "common/numerics.h"

namespace dppl {

// A cluster's weights sum to about 1, and none falls below this, so that the product of any two
// is a normal double.
constexpr double kLeastWeight = 1e-140;

inline double floored(const double weight) { return std::max(weight, kLeastWeight); }

// What a list means: the top of a ranking of the catalogue, or a ranking of a subset of it.
struct Catalogue {
  double n_items = 0;
  bool subsets = false;

  // The number of choices that a list shows. A subset's last item was never chosen.
  int stages(const List list) const { return subsets ? std::max(list.size - 1, 0) : list.size; }

  // The number of items that compete in the list's first stage.
  double rivals(const List list) const { return subsets ? list.size : n_items; }

  // log probability of one order under the prior, for any beta: (M - t)! / M!, or 1 / t!.
  double log_marginal(const List list) const {
    return -log_rising(rivals(list) - list.size + 1, list.size);
  }

  // How many leading entries say anything. A last item or tie that has no rival left does not.
  int informative_size(const List list, const char* const tied) const {
    if (list.size == 0 || rivals(list) > list.size) return list.size;
    const int last_tie = start_of_last_tie(tied, list.size);
    return subsets && last_tie > 0 ? list.size : last_tie;
  }
};

// The law of the partition: a Dirichlet process, or a finite mixture with Dirichlet(alpha / K)
// shares. Only clusters that have users are ever stored.
struct PartitionPrior {
  double alpha = 1;
  int most_clusters = 0;  // K, or 0 for the Dirichlet process.

  double pseudo_count() const { return most_clusters == 0 ? 0 : alpha / most_clusters; }

  // The pull, on one more user, of a cluster with `size` users and of a new cluster.
  double join_weight(const int size) const { return size == 0 ? 0 : size + pseudo_count(); }
  double new_weight(const int n_clusters) const {
    return most_clusters == 0 ? alpha : (most_clusters - n_clusters) * pseudo_count();
  }

  // log of the pulls that grow a cluster from one user to `size`.
  double log_growth(const int size) const { return log_rising(1 + pseudo_count(), size - 1); }

  // log prior odds of two clusters against their union, which is one of `n_clusters`.
  double log_split_odds(const int size_a, const int size_b, const int n_clusters) const {
    return std::log(new_weight(n_clusters)) + log_growth(size_a) + log_growth(size_b) -
           log_growth(size_a + size_b);
  }
};

}  // namespace dppl
