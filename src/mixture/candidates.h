#pragma once

#include <vector>

#include "common/random/rng.h"
#include "mixture/item_index.h"

namespace dppl {

// The clusters that one user's move chooses among, each in a lane.
//
// A *stranger* is a cluster in which no other user picks any of this user's items. Where there are
// many, a few at random stand for them all, the user's own among them if it is one. Each then pulls
// as hard as the strangers that it stands for. That is a Gibbs step given the sample, as in
// Algorithm 8 of Neal (2000), so a move costs time only for the clusters that know the items.
class Candidates {
 public:
  explicit Candidates(const int most_strangers) : most_strangers_(most_strangers) {}

  // `hits` are the entries of the user's items, of which the first `n_picks` are picks. `n_others`
  // clusters hold other users.
  void choose(const ItemIndex& index, const ItemIndex::Hits& hits, int n_picks, int home,
              int n_others, Rng& rng);

  int count() const { return count_of(clusters_); }
  int cluster(const int lane) const { return clusters_[lane]; }
  // -1 for a cluster that is no candidate.
  int lane(const int cluster) const { return lanes_[cluster]; }

  // How many clusters the lane stands for in the move.
  double multiple(const int lane) const { return lane < first_stranger_ ? 1 : per_stranger_; }

  // The same in a sum over all clusters, where the user's own was no random choice.
  double multiple_in_sum(const int lane) const {
    return lane < first_drawn_ ? 1 : per_drawn_stranger_;
  }

 private:
  void add(int cluster);
  void add_strangers(const ItemIndex& index, int home, int n_strangers, Rng& rng);

  int most_strangers_;
  std::vector<int> clusters_;
  std::vector<int> lanes_;
  int first_stranger_ = 0;
  int first_drawn_ = 0;
  double per_stranger_ = 1;
  double per_drawn_stranger_ = 1;
};

}  // namespace dppl
