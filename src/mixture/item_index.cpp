#include "mixture/item_index.h"

#include <algorithm>
#include <cstddef>

#include "mixture/tally.h"

namespace dppl {

void ItemIndex::load(const std::vector<Cluster>& clusters, const int n_items) {
  rows.reset(n_items);
  for (const Cluster& cluster : clusters) {
    for (const Cell& cell : cluster.cells) rows.expect(cell.item);
  }
  rows.allocate();
  totals.clear();
  for (const Cluster& cluster : clusters) {
    double cell_mass = 0;
    for (const Cell& cell : cluster.cells) {
      rows.push(cell.item,
                {count_of(totals), cell.picks, cell.exposure - cluster.pool_exposure, cell.weight});
      cell_mass += cell.weight;
    }
    totals.push_back({cluster.size, count_of(cluster.cells), cluster.unit, cluster.pool,
                      cluster.pool_exposure, cluster.least_exposure, cell_mass, false});
  }
}

void ItemIndex::store(std::vector<Cluster>& clusters) const {
  clusters.resize(totals.size());
  bool any_changed = false;
  for (int c = 0; c < count_of(totals); ++c) {
    const Totals& total = totals[c];
    if (!total.changed) continue;
    any_changed = true;
    clusters[c] = {total.size,          total.unit,           total.pool,
                   total.pool_exposure, total.least_exposure, {}};
    clusters[c].cells.reserve(total.n_cells);
  }
  for (int item = 0; any_changed && item < rows.n_rows(); ++item) {
    for (const Entry& entry : rows[item]) {
      const Totals& total = totals[entry.cluster];
      if (!total.changed) continue;
      const double exposure = std::max(total.pool_exposure + entry.offset, total.least_exposure);
      clusters[entry.cluster].cells.push_back({item, entry.picks, exposure, entry.weight});
    }
  }
}

ItemIndex::Entry* ItemIndex::find(const int item, const int cluster) {
  for (Entry& entry : rows[item]) {
    if (entry.cluster == cluster) return &entry;
  }
  return nullptr;
}

// Rows are short and of any length, so the end of a loop over one is a coin toss. Writing a fixed
// number of hits, of which the next row overwrites those too many, spares that branch.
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

void ItemIndex::count_user(const Catalogue& catalogue, const List list, const double* const gaps,
                           const int cluster, const int sign) {
  Totals& total = totals[cluster];
  const int stages = catalogue.stages(list);
  const double time = visit_offsets(catalogue, list, gaps, [&](const int k, const double offset) {
    Entry* entry = find(list.item[k], cluster);
    if (entry == nullptr) {
      entry = &rows.push(list.item[k], {cluster, 0, 0, 0});
      ++total.n_cells;
    }
    entry->picks += k < stages ? sign : 0;
    entry->offset += sign * offset;
    if (entry->picks == 0 && !catalogue.subsets) {
      set_weight(*entry, 0);
      rows.erase(list.item[k], *entry);
      --total.n_cells;
    }
  });
  total.size += sign;
  total.changed = true;
  total.pool_exposure = std::max(total.pool_exposure + sign * time, 0.0);
  if (time > 0) total.least_exposure = std::max(total.least_exposure + sign * gaps[0], 0.0);
}

}  // namespace dppl
