#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "common/random/rng.h"

namespace dppl::mixture {

// Draws Plackett-Luce lists from a catalogue in which some items have weights of their own and all
// others share one. A list of t items takes t log(items with own weights) steps.
class ListSampler {
 public:
  struct OwnWeight {
    std::int64_t item;
    double weight;
  };

  // Items count from 0, and none is given twice.
  ListSampler(std::vector<OwnWeight> own, double other_weight, std::int64_t n_items);

  // Writes `length` items. At least that many must have a positive weight.
  void draw(int length, double* items, Rng& rng);

 private:
  void set_leaf(int leaf, double weight);
  int draw_leaf(double target) const;
  std::int64_t draw_other(std::int64_t n_left, Rng& rng);

  std::vector<OwnWeight> own_;  // Sorted by item.
  double other_weight_;
  std::int64_t n_others_;
  // Node i holds the sum of nodes 2i and 2i + 1. Sums are always redone, so nothing cancels.
  std::vector<double> tree_;
  std::vector<int> taken_;
  std::unordered_map<std::int64_t, std::int64_t> swapped_;  // A sparse Fisher-Yates shuffle.
};

}  // namespace dppl::mixture
