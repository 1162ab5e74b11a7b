#include "mixture/weight_table.h"

#include <algorithm>
#include <cstddef>

#include "mixture/race.h"

namespace dppl {

WeightTable::WeightTable(const Catalogue& catalogue, const int n_items, const int n_clusters)
    : catalogue_(catalogue), n_items_(n_items) {
  widen(padded_lanes(n_clusters));
}

void WeightTable::widen(const int lanes) {
  LaneValues wider(static_cast<std::size_t>(n_items_) * lanes, kLeastWeight);
  for (int item = 0; item < n_items_; ++item) {
    std::copy_n(rows()[item], lanes_, wider.begin() + static_cast<std::ptrdiff_t>(item) * lanes);
  }
  weights_.swap(wider);
  total_.resize(lanes, 1);
  beyond_.resize(lanes, 1);
  lanes_ = lanes;
}

void WeightTable::set(const int lane, const Cluster& cluster) {
  // Spare lanes cost time in every score, and too few of them a copy at every birth.
  if (lane >= lanes_) widen(padded_lanes(lane + 1 + lane / 16));
  total_[lane] = cluster.total_weight();
  beyond_[lane] = cluster.pool;
  for (const Cell& cell : cluster.cells) {
    if (cell.item < n_items_) {
      weights_[static_cast<std::size_t>(cell.item) * lanes_ + lane] = cell.weight;
    } else {
      beyond_[lane] += cell.weight;
    }
  }
}

void WeightTable::sum_unlisted(const List list, const int lane, Scratch& scratch) const {
  scratch.listed.assign(n_items_, 0);
  for (const int item : list) scratch.listed[item] = 1;
  scratch.rest[lane] = beyond_[lane];
  for (int item = 0; item < n_items_; ++item) {
    if (scratch.listed[item] == 0) scratch.rest[lane] += rows()[item][lane];
  }
}

double WeightTable::weigh(const List list, const std::vector<double>& prior,
                          Scratch& scratch) const {
  if (list.size == 0) return scratch.scores.weigh(rows(), list, total_.data(), prior.data());
  const double* const last = rows()[list.item[list.size - 1]];
  if (catalogue_.subsets) {
    return scratch.scores.weigh(rows(), {list.item, list.size - 1}, last, prior.data());
  }
  scratch.rest.resize(lanes_);
  if (subtract_rows(rows(), list, total_.data(), scratch.rest.data()) < kTrustedMass) {
    for (int lane = 0; lane < lanes_; ++lane) {
      if (scratch.rest[lane] + last[lane] < kTrustedMass) sum_unlisted(list, lane, scratch);
    }
  }
  return scratch.scores.weigh(rows(), list, scratch.rest.data(), prior.data());
}

}  // namespace dppl
