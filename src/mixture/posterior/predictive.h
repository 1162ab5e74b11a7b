#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/job.h"
#include "common/sparse_rows.h"
#include "common/top_n.h"
#include "mixture/model/snapshot.h"
#include "mixture/options.h"

namespace dppl::mixture {

// What a fit knows, as the summaries and predictions read it.
struct Posterior {
  PlackettLuce model;
  int n_known = 0;  // The items with labels.
  int max_components = 0;
  std::uint64_t seed = 0;
  std::vector<Snapshot> snapshots;
  // For each snapshot and each of its components, a cluster of the point estimate.
  std::vector<std::vector<int>> clusters;
  int n_clusters = 0;

  bool is_small() const { return model.n_items <= Options::kSmallCatalogue; }

  // By cluster, and last a new component: the chance that one more user is in it.
  std::vector<double> cluster_shares(int snapshot) const;
  // The same by component.
  std::vector<double> component_shares(int snapshot) const;

  // A snapshot's components with weights that sum to 1: drawn, or else their means.
  std::vector<Component> components(int snapshot, bool drawn) const;
};

struct PredictiveComponent {
  double share;               // Within its snapshot.
  int cluster;                // n_clusters for a new component.
  double pooled_weight;       // Of each item that has no cell.
  std::vector<Scored> cells;  // Heaviest first.
};

// The posterior predictive, as one finite Plackett-Luce mixture per snapshot. Each ends with a
// uniform component, which is exactly how a new component predicts.
class Predictive {
 public:
  struct Entry {
    int component;
    double weight;
  };

  Predictive(const Posterior& posterior, bool drawn, int threads, const Job& job);

  int n_snapshots() const { return count_of(first_component) - 1; }

  // The item's cells in order of component. Items past the known ones have none.
  SparseRows<Entry>::Range<const Entry*> row(const int item) const {
    return rows_[std::min(item, rows_.n_rows() - 1)];
  }

  double n_items;
  std::vector<PredictiveComponent> components;
  std::vector<int> first_component;  // By snapshot, and one more.

 private:
  SparseRows<Entry> rows_;
};

}  // namespace dppl::mixture
