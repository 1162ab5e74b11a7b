#pragma once

#include <vector>

#include "common/huge_page_vector.h"
#include "common/lists.h"
#include "common/simd/vectors.h"
#include "mixture/model/component.h"

namespace dppl::mixture {

// Calls visit(k, offset) for each entry of a list whose stages took the times `times`, and returns
// the time that the list exposed all unlisted items to. Entry k was exposed to that plus `offset`.
template <typename Visit>
double visit_offsets(const PlackettLuce& model, const List list, const double* const times,
                     const Visit& visit) {
  double elapsed = 0;
  if (model.subsets) {
    for (int k = 0; k < list.size; ++k) {
      if (k < list.size - 1) elapsed += times[k];
      visit(k, elapsed);
    }
    return 0;
  }
  for (int k = list.size - 1; k >= 0; --k) {
    visit(k, -elapsed);
    elapsed += times[k];
  }
  return elapsed;
}

// Adds up the counts and exposures of one component, in time that follows its entries.
class StatisticsAccumulator {
 public:
  StatisticsAccumulator(const PlackettLuce& model, int n_items);

  // Adds `n_users` users with the same list; `times` are the sums of their times.
  void add(List list, const double* times, int n_users);

  DPPL_PREFETCH void prefetch(const int item) const { __builtin_prefetch(&slots_[item]); }

  // A component without weights. The accumulator is then empty again.
  // The cells reuse the memory of `spare_cells`.
  Component finish(std::vector<Cell> spare_cells = {});

 private:
  struct Slot {
    double offset = 0;
    int n_listing = 0;
    int n_last = 0;
  };
  struct SlowList {
    double time;
    std::vector<int> items;
    std::vector<double> times;
  };

  // Once many items are touched, a scan for them costs less than keeping track, and it leaves the
  // cells in an order that spares their readers cache misses.
  bool will_scan() const { return touched_.size() > slots_.size() / 32; }
  void add_slow_exposures(Component& component);

  PlackettLuce model_;
  HugePageVector<Slot> slots_;
  std::vector<int> touched_;
  std::vector<SlowList> slow_lists_;
  int size_ = 0;
  double time_ = 0;
  double first_stages_ = 0;
};

}  // namespace dppl::mixture
