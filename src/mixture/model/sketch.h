#pragma once

#include <cstddef>
#include <vector>

#include "common/random/rng.h"
#include "mixture/model/component.h"
#include "mixture/model/partition_prior.h"

namespace dppl::mixture {

// What grouping and diagnostics need of one draw, in a size that does not follow the catalogue.
struct Sketch {
  std::vector<float> share;  // By component: a draw of its share of the population.
  // For each component, the square roots of a draw of its weights, so that distances are
  // Hellinger's. A large catalogue has its mean weights instead, hashed with random signs.
  std::vector<float> position;
  // Only in a large catalogue: each component's heaviest items, padded with -1, and their weights.
  std::vector<int> item;
  std::vector<float> weight;
};

// A stored sketch. `item` and `weight` are null unless the catalogue is large.
struct SketchView {
  int n_components;
  int n_coordinates;
  const float* share;
  const float* position;
  const int* item;
  const float* weight;

  const float* position_of(const int component) const {
    return position + static_cast<std::ptrdiff_t>(component) * n_coordinates;
  }
};

// `source_item` turns the cells' items into the caller's, of which there are `n_known`.
Sketch make_sketch(const std::vector<Component>& components, const std::vector<int>& source_item,
                   int n_known, const PlackettLuce& model, const PartitionPrior& prior, double beta,
                   Rng& rng);

}  // namespace dppl::mixture
