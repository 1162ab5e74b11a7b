#pragma once

#include <vector>

#include "mixture/model/component.h"
#include "mixture/plackett_luce/likelihood.h"

namespace dppl::mixture {

// The weights of the first `n_items` items in every component, a row per item and a column per
// component.
class WeightTable {
 public:
  struct Scratch {
    ComponentScores scores;
    std::vector<double> rest;
    std::vector<char> listed;
  };

  WeightTable(const PlackettLuce& model, int n_items, int n_components);

  // Fills a column, making room if it is a new one. Items without a cell get shares of the
  // component's pool, which only the table holds.
  void set(int column, const Component& component, double beta, Rng& rng);

  // Did the column's component lack a cell for any of the items?
  bool has_shares(const int column) const { return has_shares_[column] != 0; }

  // Moves the shares of the lists' items from the pool of the column's component into cells.
  void make_cells(int column, const std::vector<List>& lists, Component& component) const;

  int width() const { return width_; }

  // Scores the list in each column, as ComponentScores::log_prob() does. `prior` has width()
  // values.
  double log_prob(List list, const std::vector<double>& prior, Scratch& scratch) const;

 private:
  void widen(int width);
  void sum_unlisted(List list, int column, Scratch& scratch) const;
  WeightRows rows() const { return {weights_.data(), width_}; }

  PlackettLuce model_;
  int n_items_;
  int width_ = 0;
  WeightArray weights_;
  std::vector<double> total_;
  std::vector<double> beyond_;         // The mass of the items that have no row.
  std::vector<double> pooled_beyond_;  // The part of that which has no cell.
  std::vector<char> has_shares_;
};

}  // namespace dppl::mixture
