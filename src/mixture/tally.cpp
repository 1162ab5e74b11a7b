#include "mixture/tally.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

namespace dppl {
namespace {

// An exposure is the cluster's total time minus the time after the item's picks. That cancels
// when a list nearly exhausts the mass, since its last stage then dwarfs its first, which takes
// about 1. Lists with a last stage above this are set aside and summed without cancelling.
constexpr double kSlowStage = 1e7;

}  // namespace

Tally::Tally(const Catalogue& catalogue, const int n_items)
    : catalogue_(catalogue), slots_(n_items) {}

void Tally::add(const List list, const double* const gaps, const int n_users) {
  size_ += n_users;
  if (list.size == 0) return;
  Slot* const slots = slots_.data();
  if (!will_scan()) {
    std::copy_if(list.begin(), list.end(), std::back_inserter(touched_),
                 [slots](const int item) { return slots[item].listers == 0; });
  }
  const auto count = [slots, list, n_users](const int k, const double offset) {
    Slot& slot = slots[list.item[k]];
    slot.listers += n_users;
    slot.offset += offset;
  };
  if (catalogue_.subsets) {
    slots[list.item[list.size - 1]].passed_over += n_users;
  } else {
    first_stages_ += gaps[0];
  }
  if (!catalogue_.subsets && gaps[list.size - 1] > kSlowStage * n_users) {
    for (int k = 0; k < list.size; ++k) count(k, 0);
    slow_lists_.push_back({std::accumulate(gaps, gaps + list.size, 0.0),
                           {list.begin(), list.end()},
                           {gaps, gaps + list.size}});
  } else {
    time_ += visit_offsets(catalogue_, list, gaps, count);
  }
}

// Takes the slow lists longest first. Up to the first that lacks an item, the item gets only its
// own arrival times. From there on it gets the lists' total times less what followed its picks,
// and that difference is at least the largest of those totals, so little can cancel.
void Tally::add_slow_exposures(Cluster& cluster) {
  std::stable_sort(slow_lists_.begin(), slow_lists_.end(),
                   [](const SlowList& a, const SlowList& b) { return a.time > b.time; });
  const int n_slow = count_of(slow_lists_);
  std::vector<double> time_from(n_slow + 1);
  for (int i = n_slow - 1; i >= 0; --i) time_from[i] = time_from[i + 1] + slow_lists_[i].time;

  for (int i = 0; i < n_slow; ++i) {
    const SlowList& slow = slow_lists_[i];
    double arrival = 0;
    for (int k = 0; k < count_of(slow.items); ++k) {
      Slot& slot = slots_[slow.items[k]];
      arrival += slow.gaps[k];
      const bool in_all_so_far = slot.listers == i;
      slot.listers += in_all_so_far ? 1 : 0;
      slot.offset += in_all_so_far ? arrival : arrival - slow.time;
    }
  }
  for (Cell& cell : cluster.cells) {
    Slot& slot = slots_[cell.item];
    cell.exposure += time_from[slot.listers] + slot.offset;
    slot = {};
  }
  cluster.pool_exposure += time_from[0];
  slow_lists_.clear();
}

Cluster Tally::finish(std::vector<Cell> spare_cells) {
  Cluster cluster;
  cluster.size = size_;
  cluster.pool_exposure = time_;
  cluster.least_exposure = first_stages_;
  int n_cells = count_of(touched_);
  if (will_scan()) {
    touched_.resize(slots_.size() + 1);
    n_cells = 0;
    for (int item = 0; item < count_of(slots_); ++item) {
      touched_[n_cells] = item;
      n_cells += slots_[item].listers > 0 ? 1 : 0;
    }
  }
  cluster.cells = std::move(spare_cells);
  cluster.cells.resize(n_cells);
  for (int k = 0; k < n_cells; ++k) {
    Slot& slot = slots_[touched_[k]];
    cluster.cells[k] = {touched_[k], slot.listers - slot.passed_over,
                        std::max(time_ + slot.offset, 0.0)};
    slot = {};
  }
  if (!slow_lists_.empty()) add_slow_exposures(cluster);
  touched_.clear();
  size_ = 0;
  time_ = first_stages_ = 0;
  return cluster;
}

}  // namespace dppl
