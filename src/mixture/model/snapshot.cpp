#include "mixture/model/snapshot.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <stdexcept>

namespace dppl::mixture {

void Snapshot::store(const std::vector<Component>& from, const std::vector<int>& source_item) {
  for (const Component& component : from) {
    size.push_back(component.size);
    n_cells.push_back(count_of(component.cells));
    prior_rate.push_back(component.prior_rate);
    pool_exposure.push_back(component.pool_exposure);
  }
  const std::size_t total = std::accumulate(n_cells.begin(), n_cells.end(), std::size_t{0});
  item.reserve(total);
  count.reserve(total);
  exposure.reserve(total);
  for (const Component& component : from) {
    for (const Cell& cell : component.cells) {
      item.push_back(source_item[cell.item]);
      count.push_back(cell.count);
      exposure.push_back(cell.exposure);
    }
  }
}

void Snapshot::check(const int n_known) const {
  const std::size_t total = std::accumulate(n_cells.begin(), n_cells.end(), std::size_t{0});
  const bool is_intact =
      n_cells.size() == size.size() && prior_rate.size() == size.size() &&
      pool_exposure.size() == size.size() && item.size() == total && count.size() == total &&
      exposure.size() == total &&
      std::all_of(item.begin(), item.end(), [=](const int j) { return j >= 0 && j < n_known; });
  if (!is_intact)
    throw std::invalid_argument("This fit is damaged: its draws do not match its data.");
}

std::vector<Component> Snapshot::components() const {
  std::vector<Component> result(size.size());
  std::size_t cell = 0;
  for (int c = 0; c < count_of(result); ++c) {
    result[c].size = size[c];
    result[c].prior_rate = prior_rate[c];
    result[c].pool_exposure = pool_exposure[c];
    result[c].cells.reserve(n_cells[c]);
    for (int k = 0; k < n_cells[c]; ++k, ++cell) {
      result[c].cells.push_back({item[cell], count[cell], exposure[cell]});
    }
  }
  return result;
}

}  // namespace dppl::mixture
