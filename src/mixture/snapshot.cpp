#include "mixture/snapshot.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <stdexcept>

namespace dppl {

void Snapshot::store(const std::vector<Cluster>& from, const std::vector<int>& source_item) {
  for (const Cluster& cluster : from) {
    size.push_back(cluster.size);
    n_cells.push_back(count_of(cluster.cells));
    unit.push_back(cluster.unit);
    pool_exposure.push_back(cluster.pool_exposure);
  }
  const std::size_t total = std::accumulate(n_cells.begin(), n_cells.end(), std::size_t{0});
  item.reserve(total);
  picks.reserve(total);
  exposure.reserve(total);
  for (const Cluster& cluster : from) {
    for (const Cell& cell : cluster.cells) {
      item.push_back(source_item[cell.item]);
      picks.push_back(cell.picks);
      exposure.push_back(cell.exposure);
    }
  }
}

void Snapshot::check(const int n_known) const {
  const std::size_t total = std::accumulate(n_cells.begin(), n_cells.end(), std::size_t{0});
  const bool whole =
      n_cells.size() == size.size() && unit.size() == size.size() &&
      pool_exposure.size() == size.size() && item.size() == total && picks.size() == total &&
      exposure.size() == total &&
      std::all_of(item.begin(), item.end(), [=](const int j) { return j >= 0 && j < n_known; });
  if (!whole) throw std::invalid_argument("This fit is damaged: its draws do not match its data.");
}

std::vector<Cluster> Snapshot::clusters() const {
  std::vector<Cluster> result(size.size());
  std::size_t cell = 0;
  for (int c = 0; c < count_of(result); ++c) {
    result[c].size = size[c];
    result[c].unit = unit[c];
    result[c].pool_exposure = pool_exposure[c];
    result[c].cells.reserve(n_cells[c]);
    for (int k = 0; k < n_cells[c]; ++k, ++cell) {
      result[c].cells.push_back({item[cell], picks[cell], exposure[cell]});
    }
  }
  return result;
}

}  // namespace dppl
