#pragma once

#include <vector>

#include "common/random/rng.h"
#include "mixture/sampler/rare/item_index.h"

namespace dppl::mixture {

// The components that one user's move chooses among, each in a column.
//
// A component is *non-overlapping* if no other user in it chose any of this user's items. Where
// there are many, a random few are sampled, the user's own among them if it is one, and get
// inverse-probability weights. That is a Gibbs step given the sample, as in Algorithm 8 of Neal
// (2000), so a move costs time only for the components that know the items.
class Candidates {
 public:
  explicit Candidates(const int max_non_overlapping) : max_non_overlapping_(max_non_overlapping) {}

  // `hits` are the entries of the user's items, of which the first `n_choices` were chosen.
  // `n_others` components hold other users.
  void choose(const ItemIndex& index, const ItemIndex::Hits& hits, int n_choices, int current,
              int n_others, Rng& rng);

  int count() const { return count_of(components_); }
  int component(const int column) const { return components_[column]; }
  // -1 for a component that is no candidate.
  int column(const int component) const { return width_[component]; }

  // How many components the column stands for in the move.
  double multiple(const int column) const {
    return column < first_non_overlapping_ ? 1 : move_multiple_;
  }

  // The same in a sum over all components, where the user's own was no random choice.
  double multiple_in_sum(const int column) const {
    return column < first_drawn_ ? 1 : sum_multiple_;
  }

 private:
  void add(int component);
  void add_non_overlapping(const ItemIndex& index, int current, int n_non_overlapping, Rng& rng);

  int max_non_overlapping_;
  std::vector<int> components_;
  std::vector<int> width_;
  int first_non_overlapping_ = 0;
  int first_drawn_ = 0;
  double move_multiple_ = 1;
  double sum_multiple_ = 1;
};

}  // namespace dppl::mixture
