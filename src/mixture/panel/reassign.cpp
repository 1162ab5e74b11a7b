#include <algorithm>
#include <cstddef>

#include "mixture/panel/chain.h"

namespace dppl::mixture::panel {
namespace {

// Neal's Algorithm 8, with auxiliary components that last from one user to the next (Favaro and Teh
// 2013). Their columns follow those of the components that the scan starts with, and components
// that are born take a free column.
class Scan {
 public:
  explicit Scan(Chain& chain) : chain_(chain), first_auxiliary_(chain.n_components()) {
    for (const Component& component : chain.components) sizes_.push_back(component.size);
    sizes_.resize(first_auxiliary_ + Options::kAuxiliaryComponents);
    for (const int size : sizes_) {
      prior_.push_back(chain.prior.join_weight(size));
      n_occupied_ += size > 0 ? 1 : 0;
    }
  }

  void redraw_auxiliaries() {
    for (int i = 0; i < Options::kAuxiliaryComponents; ++i) redraw(first_auxiliary_ + i);
  }

  void reassign(const int user) {
    int& label = chain_.label[user];
    resize(label, -1);
    if (sizes_[label] == 0) {
      chain_.columns.copy(label,
                          first_auxiliary_ + chain_.rng.below(Options::kAuxiliaryComponents));
      --n_occupied_;
    }
    std::fill_n(&prior_[first_auxiliary_], Options::kAuxiliaryComponents,
                chain_.prior.new_weight(n_occupied_) / Options::kAuxiliaryComponents);

    std::vector<double>& scores = chain_.scores.score(
        chain_.columns, user, chain_.exposures.data() + chain_.data.first_cell(user),
        chain_.panel.kappa);
    to_running_sums(scores, prior_);
    label = chain_.rng.from_running_sums(scores.data(), count_of(prior_));
    if (is_auxiliary(label)) label = occupy(label);
    resize(label, 1);
  }

  // Makes the occupied columns the chain's components.
  void finish() {
    std::vector<int> number(sizes_.size());
    chain_.components.resize(n_occupied_);
    for (int column = 0, c = 0; column < count_of(sizes_); ++column) {
      if (sizes_[column] == 0) continue;
      if (c != column) chain_.columns.copy(column, c);
      chain_.components[c].size = sizes_[column];
      number[column] = c++;
    }
    for (int& label : chain_.label) label = number[label];
  }

 private:
  bool is_auxiliary(const int column) const {
    return column >= first_auxiliary_ && column < first_auxiliary_ + Options::kAuxiliaryComponents;
  }

  void redraw(const int column) {
    chain_.columns.set(
        column, draw_from_prior(chain_.data.n_items, chain_.data.model, chain_.beta, chain_.rng));
  }

  void resize(const int column, const int change) {
    prior_[column] = chain_.prior.join_weight(sizes_[column] += change);
  }

  int occupy(const int auxiliary) {
    int column = 0;
    while (column < count_of(sizes_) && (sizes_[column] > 0 || is_auxiliary(column))) ++column;
    sizes_.resize(std::max(count_of(sizes_), column + 1));
    prior_.resize(sizes_.size());
    chain_.columns.copy(auxiliary, column);
    redraw(auxiliary);
    ++n_occupied_;
    return column;
  }

  Chain& chain_;
  int first_auxiliary_;
  int n_occupied_ = 0;
  // By column.
  std::vector<int> sizes_;
  std::vector<double> prior_;
};

}  // namespace

void reassign_users(Chain& chain) {
  if (chain.prior.max_components == 1) return;
  const std::size_t cells_per_redraw =
      std::size_t{Options::kCellsPerAuxiliaryWeight} * chain.data.n_items;
  Scan scan(chain);
  std::size_t next_redraw = 0;
  for (int user = 0; user < chain.data.n_users(); ++user) {
    chain.job.checkpoint();
    if (chain.data.first_cell(user) >= next_redraw) {
      scan.redraw_auxiliaries();
      next_redraw = chain.data.first_cell(user) + cells_per_redraw;
    }
    scan.reassign(user);
  }
  scan.finish();
}

}  // namespace dppl::mixture::panel
