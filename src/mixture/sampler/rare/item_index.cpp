#include "mixture/sampler/rare/item_index.h"

#include <algorithm>
#include <cstddef>

#include "mixture/plackett_luce/statistics.h"

namespace dppl::mixture {

void ItemIndex::load(const std::vector<Component>& components, const int n_items) {
  rows.reset(n_items);
  for (const Component& component : components) {
    for (const Cell& cell : component.cells) rows.expect(cell.item);
  }
  rows.allocate();
  totals.clear();
  for (const Component& component : components) {
    double cell_mass = 0;
    for (const Cell& cell : component.cells) {
      rows.push(cell.item, {count_of(totals), cell.count, cell.exposure - component.pool_exposure,
                            cell.weight});
      cell_mass += cell.weight;
    }
    totals.push_back({component.size, count_of(component.cells), component.prior_rate,
                      component.pool, component.pool_exposure, component.min_exposure, cell_mass,
                      false});
  }
}

void ItemIndex::store(std::vector<Component>& components) const {
  components.resize(totals.size());
  bool any_changed = false;
  for (int c = 0; c < count_of(totals); ++c) {
    const Totals& total = totals[c];
    if (!total.changed) continue;
    any_changed = true;
    components[c] = {total.size,          total.prior_rate,   total.pool,
                     total.pool_exposure, total.min_exposure, {}};
    components[c].cells.reserve(total.n_cells);
  }
  for (int item = 0; any_changed && item < rows.n_rows(); ++item) {
    for (const Entry& entry : rows[item]) {
      const Totals& total = totals[entry.component];
      if (!total.changed) continue;
      const double exposure = std::max(total.pool_exposure + entry.offset, total.min_exposure);
      components[entry.component].cells.push_back({item, entry.count, exposure, entry.weight});
    }
  }
}

ItemIndex::Entry* ItemIndex::find(const int item, const int component) {
  for (Entry& entry : rows[item]) {
    if (entry.component == component) return &entry;
  }
  return nullptr;
}

// Rows are short and of any length, so the end of a loop over one cannot be predicted. Writing a
// fixed number of hits, of which the next row overwrites those too many, spares that branch.
ItemIndex::Hits ItemIndex::find_all(const List list, const int* const end_of_lists) {
  constexpr int kAtOnce = SparseRows<Entry>::kSlack;
  constexpr int kLookAhead = 40;
  const std::ptrdiff_t n_ahead = end_of_lists - list.item;
  std::size_t n_hits = 0;
  for (int k = 0; k < list.size; ++k) {
    if (k + 2 * kLookAhead < n_ahead) rows.prefetch_place(list.item[k + 2 * kLookAhead]);
    if (k + kLookAhead < n_ahead) rows.prefetch_values(list.item[k + kLookAhead]);
    const auto [first, last] = rows[list.item[k]];
    const auto size = static_cast<std::size_t>(last - first);
    if (hits_.size() < n_hits + size + kAtOnce) hits_.resize(2 * (n_hits + size + kAtOnce));
    Hit* const hits = hits_.data() + n_hits;
    DPPL_UNROLL for (int i = 0; i < kAtOnce; ++i) hits[i] = {first + i, k};
    for (std::size_t i = kAtOnce; i < size; ++i) hits[i] = {first + i, k};
    n_hits += size;
  }
  return {hits_.data(), hits_.data() + n_hits};
}

void ItemIndex::count_user(const PlackettLuce& model, const List list, const double* const times,
                           const int component, const int sign) {
  Totals& total = totals[component];
  const int stages = model.n_stages(list);
  const double time = visit_offsets(model, list, times, [&](const int k, const double offset) {
    Entry* entry = find(list.item[k], component);
    if (entry == nullptr) {
      entry = &rows.push(list.item[k], {component, 0, 0, 0});
      ++total.n_cells;
    }
    entry->count += k < stages ? sign : 0;
    entry->offset += sign * offset;
    if (entry->count == 0 && model.chooses_every_entry()) {
      set_weight(*entry, 0);
      rows.erase(list.item[k], *entry);
      --total.n_cells;
    }
  });
  total.size += sign;
  total.changed = true;
  total.pool_exposure = std::max(total.pool_exposure + sign * time, 0.0);
  if (time > 0) total.min_exposure = std::max(total.min_exposure + sign * times[0], 0.0);
}

}  // namespace dppl::mixture
