#include "mixture/model/weight_table.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace dppl::mixture {

WeightTable::WeightTable(const PlackettLuce& model, const int n_items, const int n_components)
    : model_(model), n_items_(n_items) {
  widen(padded_width(n_components));
}

void WeightTable::widen(const int width) {
  WeightArray wider(static_cast<std::size_t>(n_items_) * width, kMinWeight);
  for (int item = 0; item < n_items_; ++item) {
    std::copy_n(rows()[item], width_, wider.begin() + static_cast<std::ptrdiff_t>(item) * width);
  }
  weights_.swap(wider);
  total_.resize(width, 1);
  beyond_.resize(width, 1);
  pooled_beyond_.resize(width);
  has_shares_.resize(width);
  width_ = width;
}

void WeightTable::set(const int column, const Component& component, const double beta, Rng& rng) {
  // Spare columns cost time in every score, and too few of them a copy at every birth.
  if (column >= width_) widen(padded_width(column + 1 + column / 16));
  total_[column] = component.total_weight();
  const PoolShares shares = draw_pool_shares(component, n_items_, model_, beta, rng);
  beyond_[column] = pooled_beyond_[column] = shares.rest;
  has_shares_[column] = shares.cells.empty() ? 0 : 1;
  for (const std::vector<Cell>* const cells : {&component.cells, &shares.cells}) {
    for (const Cell& cell : *cells) {
      if (cell.item < n_items_) {
        weights_[static_cast<std::size_t>(cell.item) * width_ + column] = cell.weight;
      } else {
        beyond_[column] += cell.weight;
      }
    }
  }
}

void WeightTable::make_cells(const int column, const std::vector<List>& lists,
                             Component& component) const {
  if (lists.empty()) return;
  std::vector<char> has_cell = component.has_cells(n_items_);
  for (const List list : lists) {
    for (const int item : list) {
      if (std::exchange(has_cell[item], 1) == 1) continue;
      component.cells.push_back({item, 0, component.pool_exposure, rows()[item][column]});
    }
  }
  // Summed anew, since the new cells may have taken nearly all of it.
  component.pool = pooled_beyond_[column];
  for (int item = 0; item < n_items_; ++item) {
    if (has_cell[item] == 0) component.pool += rows()[item][column];
  }
}

void WeightTable::sum_unlisted(const List list, const int column, Scratch& scratch) const {
  scratch.listed.assign(n_items_, 0);
  for (const int item : list) scratch.listed[item] = 1;
  scratch.rest[column] = beyond_[column];
  for (int item = 0; item < n_items_; ++item) {
    if (scratch.listed[item] == 0) scratch.rest[column] += rows()[item][column];
  }
}

double WeightTable::log_prob(const List list, const std::vector<double>& prior,
                             Scratch& scratch) const {
  const auto unlisted_mass = [&]() -> const double* {
    if (list.size == 0) return total_.data();
    scratch.rest.resize(width_);
    if (subtract_rows(rows(), list, total_.data(), scratch.rest.data()) < kTrustedMass) {
      const double* const last = rows()[list.item[list.size - 1]];
      for (int column = 0; column < width_; ++column) {
        if (scratch.rest[column] + last[column] < kTrustedMass) sum_unlisted(list, column, scratch);
      }
    }
    return scratch.rest.data();
  };
  return scratch.scores.log_prob(model_, rows(), list, unlisted_mass, prior.data());
}

}  // namespace dppl::mixture
