#pragma once

#include <vector>

#include "mixture/sampler/chain.h"

namespace dppl::mixture {

// Some users' lists with their items numbered afresh, and a time for each of their stages. The
// components that it makes have a cell for each of its items, in order. A chain has one at a time.
class Subproblem {
 public:
  // `lists` has the chain's list of each user.
  Subproblem(Chain& chain, std::vector<int> lists, double prior_rate);
  ~Subproblem();
  Subproblem(const Subproblem&) = delete;
  Subproblem(Subproblem&&) = delete;
  Subproblem& operator=(const Subproblem&) = delete;
  Subproblem& operator=(Subproblem&&) = delete;

  Chain& chain() const { return chain_; }
  // The chain's, unless it is changed. The prior rate goes with it, in components that are made
  // later.
  double beta() const { return beta_; }
  void set_beta(const double beta) {
    prior_rate_ *= beta / beta_;
    beta_ = beta;
  }
  int n_users() const { return count_of(source_lists_); }
  int n_items() const { return count_of(items_); }
  const std::vector<int>& source_lists() const { return source_lists_; }
  List list(const int i) const { return lists_[i]; }
  double* times(const int i) { return times_.data() + lists_.start[i]; }

  // Any user's list in local numbers, with n_items() for each item that has none.
  List translate(List list);

  Component empty_component() const;

  // Adds to the component those of the users first, ..., end - 1 who are on `side`.
  void add_users(const std::vector<char>& sides, int side, int first, int end,
                 Component& component);

  Component statistics(const std::vector<char>& sides, int side);

  // The component with the chain's item numbers, and only the cells that its users list.
  Component to_chain(Component component) const;

 private:
  Chain& chain_;
  std::vector<int> source_lists_;
  double beta_;
  double prior_rate_;
  std::vector<int> items_;
  Lists lists_;
  std::vector<double> times_;
  std::vector<int> translated_;
  StatisticsAccumulator accumulator_;
  std::vector<Cell> spare_cells_;
};

// Adds the counts and exposures of `part`, which may lack cells, to `whole`, which has them all.
// It overwrites `part`.
void absorb(Component& part, Component& whole);

}  // namespace dppl::mixture
