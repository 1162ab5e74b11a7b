#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/job.h"
#include "common/sparse_rows.h"
#include "common/top_n.h"
#include "mixture/snapshot.h"

namespace dppl {

// What a fit knows, as the summaries and predictions read it.
struct Posterior {
  Catalogue catalogue;
  int n_known = 0;  // The items with labels.
  int most_clusters = 0;
  std::uint64_t seed = 0;
  std::vector<Snapshot> snapshots;
  // For each snapshot and each of its clusters, a group of the point estimate.
  std::vector<std::vector<int>> groups;
  int n_groups = 0;

  // Up to this size, every item of the catalogue gets a weight of its own in each draw.
  static constexpr int kSmallCatalogue = 32;
  bool is_small() const { return catalogue.n_items <= kSmallCatalogue; }

  // A snapshot's clusters with weights that sum to 1: drawn, or else their means.
  std::vector<Cluster> clusters(int snapshot, bool drawn) const;
};

// The posterior predictive, as one finite Plackett-Luce mixture per snapshot. Each ends with a
// uniform component, which is exactly how a new cluster predicts.
class Predictive {
 public:
  struct Component {
    double share;               // Within its snapshot.
    int group;                  // n_groups for a new cluster.
    double pooled_weight;       // Of each item that has no cell.
    std::vector<Scored> cells;  // Heaviest first.
  };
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
  std::vector<Component> components;
  std::vector<int> first_component;  // By snapshot, and one more.

 private:
  SparseRows<Entry> rows_;
};

}  // namespace dppl
