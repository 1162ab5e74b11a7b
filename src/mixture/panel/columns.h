#pragma once

#include <cstddef>
#include <vector>

#include "mixture/model/component.h"
#include "mixture/panel/data.h"
#include "mixture/plackett_luce/likelihood.h"

namespace dppl::mixture::panel {

// Every item's weight in some components, and its logarithm: a row per item, and a column per
// component. Each column sums to 1 over the catalogue.
class Columns {
 public:
  Columns(int n_items, int n_columns);

  int width() const { return width_; }
  WeightRows weights() const { return {weights_.data(), width_}; }
  WeightRows log_weights() const { return {log_weights_.data(), width_}; }

  // Each makes room if the column is new. The component has a cell for every item.
  void set(int column, const Component& component);
  void copy(int from, int to);

 private:
  void make_room(int column);

  int n_items_;
  int width_;
  std::vector<double> weights_;
  std::vector<double> log_weights_;
};

// A component without users, with a cell for each item below `n_items`.
Component draw_from_prior(int n_items, const PlackettLuce& model, double beta, Rng& rng);

// How well each column explains one user's choices and exposures, with the factors integrated out:
// the product over the user's cells of w^n (1 + w e / kappa)^-(kappa + n), or of w^n exp(-w e).
class ColumnScores {
 public:
  explicit ColumnScores(const Data& data) : data_(data) {}

  // By column, as logarithms.
  std::vector<double>& score(const Columns& columns, int user, const double* exposures,
                             double kappa);

  // A run of cells that were chosen equally often, and so share a logarithm.
  struct Run {
    int end;
    int n_chosen;
  };

 private:
  const Data& data_;
  std::vector<Run> runs_;
  std::vector<double> rates_;
  std::vector<double> scores_;
};

// Turns log scores into scores, relative to the best column that the prior allows.
void to_relative_scores(std::vector<double>& scores, const std::vector<double>& prior);

// Turns them into the running sums of prior times score.
void to_running_sums(std::vector<double>& scores, const std::vector<double>& prior);

}  // namespace dppl::mixture::panel
