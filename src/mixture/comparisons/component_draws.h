#pragma once

#include <cstddef>
#include <vector>

#include "common/parallel/execution_context.h"
#include "mixture/posterior/predictive.h"

namespace dppl::mixture {

// Draws of every component's share, and of its weights of some items. A *point* is one component of
// one draw. Each draw's last is from the prior, and stands for the components that have no user
// yet.
struct ComponentDraws {
  ComponentDraws(const Posterior& posterior, const std::vector<int>& items, int draws_per_snapshot,
                 const ExecutionContext& context);

  int n_draws() const { return count_of(panel); }
  int n_points() const { return count_of(share); }
  const double* weights_of(const int item) const {
    return &weights[static_cast<std::size_t>(item) * share.size()];
  }

  int n_items;
  int n_clusters;
  // By draw.
  std::vector<PanelParameters> panel;
  std::vector<int> first_point{0};  // And one more.
  // By point.
  std::vector<double> share;
  std::vector<int> cluster;     // `n_clusters` for a new component.
  std::vector<double> weights;  // By item and point.
};

// The points of one cluster or of all users, with shares that sum to 1 in each draw. Draws that
// lack the cluster are left out.
struct Population {
  // A `cluster` of -1 is all users.
  Population(const ComponentDraws& draws, int cluster);

  int n_draws() const { return count_of(draw); }

  std::vector<int> draw;
  std::vector<int> first_member{0};  // By draw, and one more.
  // By member.
  std::vector<int> point;
  std::vector<double> share;
};

// By cluster: its share in each draw, and then each item's weight in each draw. The weights are NaN
// in a draw that lacks the cluster.
std::vector<double> cluster_draws(const ComponentDraws& draws);

}  // namespace dppl::mixture
