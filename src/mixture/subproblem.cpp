#include "mixture/subproblem.h"

#include <algorithm>
#include <utility>

namespace dppl {

Subproblem::Subproblem(Chain& chain, std::vector<int> users, const double unit)
    : chain_(chain),
      users_(std::move(users)),
      beta_(chain.beta),
      unit_(unit),
      tally_(chain.catalogue, 0) {
  for (const int user : users_) {
    lists_.start.push_back(lists_.start.back() + chain.list_of_user(user).size);
  }
  lists_.item.resize(lists_.start.back());
  int* entry = lists_.item.data();
  for (int i = 0; i < n_users(); ++i) {
    chain.job.checkpoint();
    for (const int item : chain.list_in_turn(users_, i)) {
      int& number = chain.local_item[item];
      if (number < 0) {
        number = n_items();
        items_.push_back(item);
      }
      *entry++ = number;
    }
  }
  gaps_.assign(lists_.item.size(), 1);
  tally_ = Tally(chain.catalogue, n_items());
}

Subproblem::~Subproblem() {
  for (const int item : items_) chain_.local_item[item] = -1;
}

List Subproblem::translate(const List list) {
  translated_.resize(list.size);
  for (int k = 0; k < list.size; ++k) {
    const int number = chain_.local_item[list.item[k]];
    translated_[k] = number < 0 ? n_items() : number;
  }
  return {translated_.data(), list.size};
}

Cluster Subproblem::empty_cluster() const {
  Cluster cluster;
  cluster.unit = unit_;
  cluster.cells.resize(items_.size());
  for (int item = 0; item < n_items(); ++item) cluster.cells[item].item = item;
  return cluster;
}

void Subproblem::add_users(const std::vector<char>& sides, const int side, const int first,
                           const int end, Cluster& cluster) {
  for (int i = first; i < end; ++i) {
    chain_.job.checkpoint();
    if (sides[i] == side) tally_.add(list(i), gaps(i), 1);
  }
  Cluster part = tally_.finish(std::move(spare_cells_));
  absorb(part, cluster);
  spare_cells_ = std::move(part.cells);
}

Cluster Subproblem::tally(const std::vector<char>& sides, const int side) {
  Cluster cluster = empty_cluster();
  add_users(sides, side, 0, n_users(), cluster);
  return cluster;
}

Cluster Subproblem::to_chain(Cluster cluster) const {
  const auto unlisted = [&](const Cell& cell) {
    return cell.picks == 0 && cell.exposure == cluster.pool_exposure;
  };
  cluster.cells.erase(std::remove_if(cluster.cells.begin(), cluster.cells.end(), unlisted),
                      cluster.cells.end());
  for (Cell& cell : cluster.cells) cell.item = items_[cell.item];
  return cluster;
}

void absorb(Cluster& part, Cluster& whole) {
  for (Cell& cell : part.cells) {
    const Cell& old = whole.cells[cell.item];
    cell.picks += old.picks;
    cell.exposure += old.exposure;
  }
  for (Cell& cell : whole.cells) cell.exposure += part.pool_exposure;
  for (const Cell& cell : part.cells) whole.cells[cell.item] = cell;
  whole.size += part.size;
  whole.pool_exposure += part.pool_exposure;
  whole.least_exposure += part.least_exposure;
}

}  // namespace dppl
