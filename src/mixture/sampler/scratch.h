#pragma once

#include <vector>

#include "mixture/model/collapsed_density.h"
#include "mixture/model/data.h"
#include "mixture/plackett_luce/latent_times.h"
#include "mixture/plackett_luce/statistics.h"
#include "mixture/plackett_luce/weight_lookup.h"
#include "mixture/sampler/rare/item_index.h"

// Memory that the updates reuse. None of it carries information from one update to the next.
namespace dppl::mixture {

// For one thread.
struct Workspace {
  explicit Workspace(const Data& data)
      : accumulator(data.model, data.n_seen()), weights(data.n_seen()) {}

  // Room for one list's times.
  double* times_for(const List list) {
    if (count_of(times) < list.size) times.resize(list.size);
    return times.data();
  }

  StatisticsAccumulator accumulator;
  WeightLookup weights;
  ListWeights list_weights;
  TieSampler ties;
  std::vector<double> times;
  std::vector<Cell> spare_cells;
};

struct Scratch {
  Scratch(const Data& data, const int n_threads) : local_item(data.n_seen(), -1) {
    for (int thread = 0; thread < n_threads; ++thread) workspaces.emplace_back(data);
  }

  std::vector<Workspace> workspaces;
  ItemIndex item_index;
  CollapsedDensity collapsed;
  std::vector<int> local_item;  // By item; -1 unless a Subproblem has numbered it.
};

}  // namespace dppl::mixture
