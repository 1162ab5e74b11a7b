#pragma once

#include <vector>

#include "mixture/plackett_luce/likelihood.h"
#include "mixture/sampler/rare/candidates.h"
#include "mixture/sampler/rare/item_index.h"

namespace dppl::mixture {

// What each candidate knows of one user's items when that user is left out. Nothing that the
// proposal uses depends on which component holds the user, so the proposal is its own reverse.
class LeaveOneOut {
 public:
  LeaveOneOut(const ItemIndex& index, const Candidates& candidates, const PlackettLuce& model,
              const double beta)
      : index_(index), candidates_(candidates), model_(model), beta_(beta) {}

  // Reads the list's entries, `hits`, into the candidates' columns, which `c` counts from here on.
  // The component `current` holds the user, with these `times`.
  void gather(List list, const ItemIndex::Hits& hits, const double* times, int current);

  // Scores the columns by prior[c] times the list's probability under the left-out mean weights.
  double log_prob_means(const std::vector<double>& prior, ComponentScores& scores) const {
    return log_prob(means_, mean_rest_, prior, scores);
  }

  // The same under the present weights, with an equal share of the pool for each item in it.
  double log_prob_present(const std::vector<double>& prior, ComponentScores& scores) const {
    return log_prob(weights_, present_rest_, prior, scores);
  }

  int width() const { return width_; }
  double mean(const int k, const int c) const { return WeightRows{means_.data(), width_}[k][c]; }
  double weight(const int k, const int c) const {
    return WeightRows{weights_.data(), width_}[k][c];
  }
  double mean_rest(const int c) const { return mean_rest_[c]; }

  // The items outside the list: the mass of those with a cell, and the number without one.
  double unlisted_mass(const int c) const { return unlisted_mass_[c]; }
  double unlisted_in_pool(const int c) const { return unlisted_in_pool_[c]; }

 private:
  void start_columns(double own_time, int current);
  double log_prob(const WeightArray& weights, const std::vector<double>& rest,
                  const std::vector<double>& prior, ComponentScores& scores) const;

  const ItemIndex& index_;
  const Candidates& candidates_;
  const PlackettLuce& model_;
  double beta_;
  int size_ = 0;
  int width_ = 0;
  std::vector<int> row_numbers_;
  std::vector<double> own_offsets_;
  // A row per listed item.
  WeightArray means_;
  WeightArray weights_;
  // A value per column.
  std::vector<double> pool_rate_;
  std::vector<double> pool_mean_;
  std::vector<double> pool_share_;
  std::vector<double> unlisted_mass_;
  std::vector<double> unlisted_in_pool_;
  std::vector<double> mean_rest_;
  std::vector<double> present_rest_;
};

}  // namespace dppl::mixture
