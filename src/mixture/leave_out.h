#pragma once

#include <vector>

#include "mixture/candidates.h"
#include "mixture/item_index.h"
#include "mixture/lanes.h"

namespace dppl {

// What each candidate knows of one user's items when that user is left out. Nothing that the
// proposal uses depends on which cluster holds the user, so the proposal is its own reverse.
class LeaveOut {
 public:
  LeaveOut(const ItemIndex& index, const Candidates& candidates, const Catalogue& catalogue,
           const double beta)
      : index_(index), candidates_(candidates), catalogue_(catalogue), beta_(beta) {}

  // Reads the list's entries, `hits`, into the candidates' lanes, which `c` counts from here on.
  // The cluster `home` holds the user, whose times are `gaps`.
  void gather(List list, const ItemIndex::Hits& hits, const double* gaps, int home);

  // Scores the lanes by prior[c] times the list's probability under the left-out mean weights.
  double weigh_means(const std::vector<double>& prior, LaneScores& scores) const {
    return weigh(means_, mean_rest_, prior, scores);
  }

  // The same under the present weights, with an equal share of the pool for each item in it.
  double weigh_present(const std::vector<double>& prior, LaneScores& scores) const {
    return weigh(weights_, present_rest_, prior, scores);
  }

  int lanes() const { return lanes_; }
  double mean(const int k, const int c) const { return LaneRows{means_.data(), lanes_}[k][c]; }
  double weight(const int k, const int c) const { return LaneRows{weights_.data(), lanes_}[k][c]; }
  double mean_rest(const int c) const { return mean_rest_[c]; }

  // The items outside the list: the mass of those with a cell, and the number without one.
  double unlisted_mass(const int c) const { return unlisted_mass_[c]; }
  double unlisted_in_pool(const int c) const { return unlisted_in_pool_[c]; }

 private:
  void start_lanes(double own_time, int home);
  double weigh(const LaneValues& weights, const std::vector<double>& rest,
               const std::vector<double>& prior, LaneScores& scores) const;

  const ItemIndex& index_;
  const Candidates& candidates_;
  const Catalogue& catalogue_;
  double beta_;
  int size_ = 0;
  int lanes_ = 0;
  std::vector<int> row_numbers_;
  std::vector<double> own_offsets_;
  // A row per listed item.
  LaneValues means_;
  LaneValues weights_;
  // A value per lane.
  std::vector<double> pool_rate_;
  std::vector<double> pool_mean_;
  std::vector<double> pool_share_;
  std::vector<double> unlisted_mass_;
  std::vector<double> unlisted_in_pool_;
  std::vector<double> mean_rest_;
  std::vector<double> present_rest_;
};

}  // namespace dppl
