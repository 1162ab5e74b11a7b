#pragma once

#include <vector>

#include "mixture/cluster.h"
#include "mixture/lanes.h"

namespace dppl {

// The weights of the first `n_items` items in every cluster, a row per item and a lane per cluster.
class WeightTable {
 public:
  struct Scratch {
    LaneScores scores;
    std::vector<double> rest;
    std::vector<char> listed;
  };

  WeightTable(const Catalogue& catalogue, int n_items, int n_clusters);

  // Fills a lane, making room if it is a new one. Items without a cell get shares of the cluster's
  // pool, which only the table holds.
  void set(int lane, const Cluster& cluster, double beta, Rng& rng);

  // Did the lane's cluster lack a cell for any of the items?
  bool has_shares(const int lane) const { return has_shares_[lane] != 0; }

  // Moves the shares of the lists' items from the pool of the lane's cluster into cells.
  void make_cells(int lane, const std::vector<List>& lists, Cluster& cluster) const;

  int lanes() const { return lanes_; }

  // Scores the list in each lane, as LaneScores::weigh() does. `prior` has lanes() values.
  double weigh(List list, const std::vector<double>& prior, Scratch& scratch) const;

 private:
  void widen(int lanes);
  void sum_unlisted(List list, int lane, Scratch& scratch) const;
  LaneRows rows() const { return {weights_.data(), lanes_}; }

  Catalogue catalogue_;
  int n_items_;
  int lanes_ = 0;
  LaneValues weights_;
  std::vector<double> total_;
  std::vector<double> beyond_;         // The mass of the items that have no row.
  std::vector<double> pooled_beyond_;  // The part of that which has no cell.
  std::vector<char> has_shares_;
};

}  // namespace dppl
