#include "mixture/plackett_luce/statistics.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

namespace dppl::mixture {
namespace {

// An exposure is the component's total time minus the time after the item was chosen. That cancels
// when a list nearly exhausts the mass, since its last stage then dwarfs its first, which takes
// about 1. Lists with a last stage above this are set aside and summed without cancelling.
constexpr double kSlowStage = 1e7;

}  // namespace

StatisticsAccumulator::StatisticsAccumulator(const PlackettLuce& model, const int n_items)
    : model_(model), slots_(n_items) {}

void StatisticsAccumulator::add(const List list, const double* const times, const int n_users) {
  size_ += n_users;
  if (list.size == 0) return;
  Slot* const slots = slots_.data();
  if (!will_scan()) {
    std::copy_if(list.begin(), list.end(), std::back_inserter(touched_),
                 [slots](const int item) { return slots[item].n_listing == 0; });
  }
  const auto add_entry = [slots, list, n_users](const int k, const double offset) {
    Slot& slot = slots[list.item[k]];
    slot.n_listing += n_users;
    slot.offset += offset;
  };
  if (model_.subsets) {
    slots[list.item[list.size - 1]].n_last += n_users;
  } else {
    first_stages_ += times[0];
  }
  if (!model_.subsets && times[list.size - 1] > kSlowStage * n_users) {
    for (int k = 0; k < list.size; ++k) add_entry(k, 0);
    slow_lists_.push_back({std::accumulate(times, times + list.size, 0.0),
                           {list.begin(), list.end()},
                           {times, times + list.size}});
  } else {
    time_ += visit_offsets(model_, list, times, add_entry);
  }
}

// Takes the slow lists longest first. Up to the first that lacks an item, the item gets only its
// own arrival times. From there on it gets the lists' total times less what followed its choices,
// and that difference is at least the largest of those totals, so little can cancel.
void StatisticsAccumulator::add_slow_exposures(Component& component) {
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
      arrival += slow.times[k];
      const bool in_all_so_far = slot.n_listing == i;
      slot.n_listing += in_all_so_far ? 1 : 0;
      slot.offset += in_all_so_far ? arrival : arrival - slow.time;
    }
  }
  for (Cell& cell : component.cells) {
    Slot& slot = slots_[cell.item];
    cell.exposure += time_from[slot.n_listing] + slot.offset;
    slot = {};
  }
  component.pool_exposure += time_from[0];
  slow_lists_.clear();
}

Component StatisticsAccumulator::finish(std::vector<Cell> spare_cells) {
  Component component;
  component.size = size_;
  component.pool_exposure = time_;
  component.min_exposure = first_stages_;
  int n_cells = count_of(touched_);
  if (will_scan()) {
    touched_.resize(slots_.size() + 1);
    n_cells = 0;
    for (int item = 0; item < count_of(slots_); ++item) {
      touched_[n_cells] = item;
      n_cells += slots_[item].n_listing > 0 ? 1 : 0;
    }
  }
  component.cells = std::move(spare_cells);
  component.cells.resize(n_cells);
  for (int k = 0; k < n_cells; ++k) {
    Slot& slot = slots_[touched_[k]];
    component.cells[k] = {touched_[k], slot.n_listing - slot.n_last,
                          std::max(time_ + slot.offset, 0.0)};
    slot = {};
  }
  if (!slow_lists_.empty()) add_slow_exposures(component);
  touched_.clear();
  size_ = 0;
  time_ = first_stages_ = 0;
  return component;
}

}  // namespace dppl::mixture
