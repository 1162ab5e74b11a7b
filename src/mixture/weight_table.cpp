#include "mixture/weight_table.h"

#include <algorithm>
#include <cstddef>
#include <utility>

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
  pooled_beyond_.resize(lanes);
  has_shares_.resize(lanes);
  lanes_ = lanes;
}

void WeightTable::set(const int lane, const Cluster& cluster, const double beta, Rng& rng) {
  // Spare lanes cost time in every score, and too few of them a copy at every birth.
  if (lane >= lanes_) widen(padded_lanes(lane + 1 + lane / 16));
  total_[lane] = cluster.total_weight();
  const PoolShares shares = draw_pool_shares(cluster, n_items_, catalogue_, beta, rng);
  beyond_[lane] = pooled_beyond_[lane] = shares.rest;
  has_shares_[lane] = shares.cells.empty() ? 0 : 1;
  for (const std::vector<Cell>* const cells : {&cluster.cells, &shares.cells}) {
    for (const Cell& cell : *cells) {
      if (cell.item < n_items_) {
        weights_[static_cast<std::size_t>(cell.item) * lanes_ + lane] = cell.weight;
      } else {
        beyond_[lane] += cell.weight;
      }
    }
  }
}

void WeightTable::make_cells(const int lane, const std::vector<List>& lists,
                             Cluster& cluster) const {
  if (lists.empty()) return;
  std::vector<char> has_cell = cluster.has_cells(n_items_);
  for (const List list : lists) {
    for (const int item : list) {
      if (std::exchange(has_cell[item], 1) == 1) continue;
      cluster.cells.push_back({item, 0, cluster.pool_exposure, rows()[item][lane]});
    }
  }
  // Summed anew, since the new cells may have taken nearly all of it.
  cluster.pool = pooled_beyond_[lane];
  for (int item = 0; item < n_items_; ++item) {
    if (has_cell[item] == 0) cluster.pool += rows()[item][lane];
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
