#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "common/huge_page_vector.h"
#include "common/simd/vector_math.h"
#include "mixture/plackett_luce/model.h"

namespace dppl::mixture {

// A finite mixture in which every component has a weight for each of the first `n_items` items.
// Tables have a row per item and a column per component, padded to a whole number of vectors.
struct DenseMixture {
  DenseMixture(const int item_count, const int component_count)
      : n_items(item_count),
        n_components(component_count),
        width(round_up(component_count)),
        weight(static_cast<std::size_t>(item_count) * width, 1),
        other_mass(width, 1),
        intensity(width) {}

  std::size_t cell(const int item, const int component) const {
    return static_cast<std::size_t>(item) * width + component;
  }

  int n_items;
  int n_components;
  int width;
  std::vector<double> weight;
  std::vector<double> other_mass;  // Of all other items.
  std::vector<double> intensity;   // In proportion to the shares.
};

// With the labels and the latent times at their expectations, in the mixture's layout. The
// log-likelihood's gradient is `count - weight * exposure` in the log weights, and `size` in the
// log intensities.
struct ExpectedStatistics {
  std::vector<double> count;
  std::vector<double> exposure;
  std::vector<double> size;
};

// Lists with their common beginnings stored once, and each set of items on offer stored once, since
// it fixes a stage's denominator. Real ballots have a third as many beginnings as entries, and far
// fewer sets.
//
// Its results are in single precision. They steer proposals and searches, and decide nothing.
class PrefixTree {
 public:
  PrefixTree(const PlackettLuce& model, const std::vector<List>& lists, int n_items);

  // How many users have each list. Lists without users then cost no time.
  void set_users(const std::vector<int>& n_users);

  const ExpectedStatistics& expect(const DenseMixture& mixture);

  // By item: the share of the users whose first stage offered it.
  std::vector<double> offered_shares() const;

  // Of all lists, with users or without.
  int n_beginnings() const { return n_beginnings_; }

  // Roughly the nanoseconds that expect() takes.
  double cost(int n_components) const;

  // The pass fetches the rows of this many nodes ahead, so as many spare nodes follow the last.
  static constexpr int kLookAhead = 6;

  // One stage. Nodes come in chunks that fit the cache, each a tree of its own with the root first.
  struct Node {
    int parent;        // Counted within the chunk.
    bool is_rescaled;  // Some are, so that long lists do not underflow.
    int item;
    int set;
    float n_users;  // Whose lists end here.
  };

  // A set of items on offer: its parent less one item or, for subset rankings, plus one. Sets are
  // in depth-first order, so a parent is the last set of the depth before.
  struct Set {
    int depth;
    int item;
  };

 private:
  using Stages = std::vector<std::pair<int, int>>;  // The set and the item of each.

  std::vector<Stages> number_sets(const std::vector<List>& lists);

  PlackettLuce model_;
  int n_items_;
  std::vector<Stages> stages_;     // By list.
  std::vector<int> sorted_lists_;  // By their stages.
  int n_beginnings_ = 0;
  int max_set_depth_ = 0;
  int max_chunk_ = 0;
  std::vector<int> chunk_starts_;  // And the end of the last.
  std::vector<Node> nodes_;
  std::vector<Set> sets_;

  HugePageVector<float> floats_;
  HugePageVector<float> inverse_masses_;
  HugePageVector<float> visits_;
  HugePageVector<double> set_values_;
  ExpectedStatistics expected_;
};

}  // namespace dppl::mixture
