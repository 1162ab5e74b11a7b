#include "mixture/sampler/subproblem.h"

#include <algorithm>
#include <utility>

namespace dppl::mixture {

Subproblem::Subproblem(Chain& chain, std::vector<int> lists, const double prior_rate)
    : chain_(chain),
      source_lists_(std::move(lists)),
      beta_(chain.beta),
      prior_rate_(prior_rate),
      accumulator_(chain.model, 0) {
  for (const int source : source_lists_) {
    lists_.start.push_back(lists_.start.back() + chain.list(source).size);
  }
  lists_.item.resize(lists_.start.back());
  int* entry = lists_.item.data();
  for (int i = 0; i < n_users(); ++i) {
    chain.job.checkpoint();
    for (const int item : chain.prefetched_list(source_lists_, i)) {
      int& number = chain.scratch.local_item[item];
      if (number < 0) {
        number = n_items();
        items_.push_back(item);
      }
      *entry++ = number;
    }
  }
  times_.assign(lists_.item.size(), 1);
  accumulator_ = StatisticsAccumulator(chain.model, n_items());
}

Subproblem::~Subproblem() {
  for (const int item : items_) chain_.scratch.local_item[item] = -1;
}

List Subproblem::translate(const List list) {
  translated_.resize(list.size);
  for (int k = 0; k < list.size; ++k) {
    const int number = chain_.scratch.local_item[list.item[k]];
    translated_[k] = number < 0 ? n_items() : number;
  }
  return {translated_.data(), list.size};
}

Component Subproblem::empty_component() const {
  Component component;
  component.prior_rate = prior_rate_;
  component.cells.resize(items_.size());
  for (int item = 0; item < n_items(); ++item) component.cells[item].item = item;
  return component;
}

void Subproblem::add_users(const std::vector<char>& sides, const int side, const int first,
                           const int end, Component& component) {
  for (int i = first; i < end; ++i) {
    chain_.job.checkpoint();
    if (sides[i] == side) accumulator_.add(list(i), times(i), 1);
  }
  Component part = accumulator_.finish(std::move(spare_cells_));
  absorb(part, component);
  spare_cells_ = std::move(part.cells);
}

Component Subproblem::statistics(const std::vector<char>& sides, const int side) {
  Component component = empty_component();
  add_users(sides, side, 0, n_users(), component);
  return component;
}

Component Subproblem::to_chain(Component component) const {
  const auto unlisted = [&](const Cell& cell) {
    return cell.count == 0 && cell.exposure == component.pool_exposure;
  };
  component.cells.erase(std::remove_if(component.cells.begin(), component.cells.end(), unlisted),
                        component.cells.end());
  for (Cell& cell : component.cells) cell.item = items_[cell.item];
  return component;
}

void absorb(Component& part, Component& whole) {
  for (Cell& cell : part.cells) {
    const Cell& old = whole.cells[cell.item];
    cell.count += old.count;
    cell.exposure += old.exposure;
  }
  for (Cell& cell : whole.cells) cell.exposure += part.pool_exposure;
  for (const Cell& cell : part.cells) whole.cells[cell.item] = cell;
  whole.size += part.size;
  whole.pool_exposure += part.pool_exposure;
  whole.min_exposure += part.min_exposure;
}

}  // namespace dppl::mixture
