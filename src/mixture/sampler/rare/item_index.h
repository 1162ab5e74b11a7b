#pragma once

#include <vector>

#include "common/sparse_rows.h"
#include "mixture/model/component.h"

namespace dppl::mixture {

// The components' cells arranged by item, so that one user can be moved in time that follows the
// user's list. It takes over from the components between load() and store().
class ItemIndex {
 public:
  struct Entry {
    int component;
    int count;
    double offset;  // The exposure less the pool's, which every move changes.
    double weight;
  };

  // A component without its cells.
  struct Totals {
    int size = 0;
    int n_cells = 0;
    double prior_rate = 1;
    double pool = 0;
    double pool_exposure = 0;
    double min_exposure = 0;
    double cell_mass = 0;
    bool changed = false;
  };

  // An entry of the item at some place in a list.
  struct Hit {
    const Entry* entry;
    int place;
  };
  using Hits = SparseRows<Hit>::Range<const Hit*>;

  void load(const std::vector<Component>& components, int n_items);

  // Writes back the components that changed. The others keep their more accurate exposures.
  void store(std::vector<Component>& components) const;

  // The item's entry in the component, or null.
  Entry* find(int item, int component);

  // The entries of all the list's items, valid until the index changes or is asked again. The items
  // that follow the list, up to `end_of_lists`, are fetched ahead.
  Hits find_all(List list, const int* end_of_lists);

  // Adds (sign 1) or removes (sign -1) a user's choices and times. An item's first user makes its
  // entry, with weight 0. A top list's last user removes it; a subset's cannot tell, and leaves it.
  void count_user(const PlackettLuce& model, List list, const double* times, int component,
                  int sign);

  void set_weight(Entry& entry, const double weight) {
    totals[entry.component].cell_mass += weight - entry.weight;
    entry.weight = weight;
  }

  SparseRows<Entry> rows;
  std::vector<Totals> totals;

 private:
  std::vector<Hit> hits_;
};

}  // namespace dppl::mixture
