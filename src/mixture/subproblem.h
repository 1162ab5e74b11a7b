#pragma once

#include <vector>

#include "mixture/chain.h"

namespace dppl {

// Some users' lists with their items numbered afresh, and a time for each of their stages. The
// clusters that it makes have a cell for each of its items, in order. A chain has one at a time.
class Subproblem {
 public:
  Subproblem(Chain& chain, std::vector<int> users, double unit);
  ~Subproblem();
  Subproblem(const Subproblem&) = delete;
  Subproblem(Subproblem&&) = delete;
  Subproblem& operator=(const Subproblem&) = delete;
  Subproblem& operator=(Subproblem&&) = delete;

  Chain& chain() const { return chain_; }
  // The chain's, unless it is changed. The unit goes with it, in clusters that are made later.
  double beta() const { return beta_; }
  void set_beta(const double beta) {
    unit_ *= beta / beta_;
    beta_ = beta;
  }
  int n_users() const { return count_of(users_); }
  int n_items() const { return count_of(items_); }
  const std::vector<int>& users() const { return users_; }
  int user(const int i) const { return users_[i]; }
  List list(const int i) const { return lists_[i]; }
  double* gaps(const int i) { return gaps_.data() + lists_.start[i]; }

  // Any user's list in local numbers, with n_items() for each item that has none.
  List translate(List list);

  Cluster empty_cluster() const;

  // Adds to the cluster those of the users first, ..., end - 1 who are on `side`.
  void add_users(const std::vector<char>& sides, int side, int first, int end, Cluster& cluster);

  Cluster tally(const std::vector<char>& sides, int side);

  // The cluster with the chain's item numbers, and only the cells that its users list.
  Cluster to_chain(Cluster cluster) const;

 private:
  Chain& chain_;
  std::vector<int> users_;
  double beta_;
  double unit_;
  std::vector<int> items_;
  Lists lists_;
  std::vector<double> gaps_;
  std::vector<int> translated_;
  Tally tally_;
  std::vector<Cell> spare_cells_;
};

// Adds the picks and exposures of `part`, which may lack cells, to `whole`, which has them all.
// It spoils `part`.
void absorb(Cluster& part, Cluster& whole);

}  // namespace dppl
