#include <algorithm>
#include <numeric>
#include <utility>

#include "mixture/options.h"
#include "mixture/plackett_luce/prefix_tree.h"

// The pass over a prefix tree, with vector instructions running across the components.
namespace dppl::mixture {
namespace {

using Node = PrefixTree::Node;
using Set = PrefixTree::Set;
using HalfFloats = float __attribute__((vector_size(16), aligned(4), may_alias));

// These keep every product clear of denormal numbers, which some processors are very slow at.
constexpr double kMinMass = 1e-12;
constexpr float kMinProbability = 1e-24F;

// Tables of `width` columns.
struct Pass {
  int width;
  int n_items;
  int max_set_depth;
  bool adds_items;
  const std::vector<Node>* nodes;
  const std::vector<int>* chunk_starts;
  const std::vector<Set>* sets;
  const double* exact_weight;  // By item.
  const double* root_mass;
  double* set_values;  // By depth of set: masses, and later times.
  float* weight;       // By item.
  float* count;
  double* exposure;
  float* inverse_mass;  // By set.
  float* visits;
  float* share;
  float* size;
  float* node_values;  // By node of a chunk: probabilities, and then users.
  float* node_totals;

  template <typename Value>
  DPPL_KERNEL Value* row(Value* const table, const int index) const {
    return table + static_cast<std::ptrdiff_t>(index) * width;
  }
};

// Masses come by subtraction, and so need double precision.
DPPL_KERNEL void invert_masses(const Pass& pass) {
  for (int s = 0; s < count_of(*pass.sets); ++s) {
    const Set set = (*pass.sets)[s];
    const double sign = s == 0 ? 0 : (pass.adds_items ? 1 : -1);
    const double* const before = s == 0 ? pass.root_mass : pass.row(pass.set_values, set.depth - 1);
    const double* const weight = pass.row(pass.exact_weight, set.item);
    double* const masses = pass.row(pass.set_values, set.depth);
    auto* const inverses = reinterpret_cast<HalfFloats*>(pass.row(pass.inverse_mass, s));
    DPPL_UNROLL for (int block = 0; block < pass.width / 4; ++block) {
      const Doubles mass = doubles_at(before, block) + sign * doubles_at(weight, block);
      doubles_at(masses, block) = mass;
      inverses[block] =
          1 / __builtin_convertvector(mass > kMinMass ? mass : Doubles{} + kMinMass, HalfFloats);
    }
  }
}

DPPL_PREFETCH void prefetch_row(const Pass& pass, const float* const row) {
  constexpr int kFloatsPerLine = 16;
  DPPL_UNROLL for (int c = 0; c < pass.width; c += kFloatsPerLine) __builtin_prefetch(row + c);
}

// Each node's joint probability with each component, and the sum of those.
DPPL_KERNEL void multiply_down(const Pass& pass, const Node* const nodes, const int n_nodes) {
  std::copy_n(pass.share, pass.width, pass.node_values);
  pass.node_totals[0] = 1;
  for (int i = 1; i < n_nodes; ++i) {
    const float* const before = pass.row(pass.node_values, nodes[i].parent);
    const float* const weight = pass.row(pass.weight, nodes[i].item);
    const float* const inverse_mass = pass.row(pass.inverse_mass, nodes[i].set);
    float* const probability = pass.row(pass.node_values, i);
    prefetch_row(pass, pass.row(pass.visits, nodes[i].set));
    prefetch_row(pass, pass.row(pass.inverse_mass, nodes[i + PrefixTree::kLookAhead].set));
    Floats sums{};
    DPPL_UNROLL_ALL for (int c = 0; c < pass.width; c += kFloatLanes) {
      const Floats here =
          floats_at(before + c) * (floats_at(weight + c) * floats_at(inverse_mass + c)) +
          kMinProbability;
      floats_at(probability + c) = here;
      sums += here;
    }
    pass.node_totals[i] = sum_of_lanes(sums);
    if (!nodes[i].is_rescaled) continue;
    const float scale = 1 / std::exchange(pass.node_totals[i], 1);
    for (int c = 0; c < pass.width; c += kFloatLanes) floats_at(probability + c) *= scale;
  }
}

// Shares out each node's users among the components, and passes them on to its parent, its item and
// its set.
DPPL_KERNEL void add_up(const Pass& pass, const Node* const nodes, const int n_nodes) {
  for (int i = 0; i < n_nodes; ++i) {
    float* const users = pass.row(pass.node_values, i);
    const float scale = nodes[i].n_users / pass.node_totals[i];
    DPPL_UNROLL_ALL for (int c = 0; c < pass.width; c += kFloatLanes) floats_at(users + c) *= scale;
  }
  for (int i = n_nodes - 1; i > 0; --i) {
    const float* const users = pass.row(pass.node_values, i);
    float* const parent = pass.row(pass.node_values, nodes[i].parent);
    float* const count = pass.row(pass.count, nodes[i].item);
    float* const visits = pass.row(pass.visits, nodes[i].set);
    DPPL_UNROLL_ALL for (int c = 0; c < pass.width; c += kFloatLanes) {
      const Floats here = floats_at(users + c);
      floats_at(parent + c) += here;
      floats_at(count + c) += here;
      floats_at(visits + c) += here;
    }
  }
  for (int c = 0; c < pass.width; c += kFloatLanes)
    floats_at(pass.size + c) += floats_at(pass.node_values + c);
}

// A stage's expected time is one over its mass. Each set's total goes to the item that made the set
// from its parent, and then to that parent. Leaves the visits at 0.
DPPL_KERNEL void sum_exposures(const Pass& pass) {
  const double sign = pass.adds_items ? 1 : -1;
  std::fill(pass.set_values, pass.row(pass.set_values, pass.max_set_depth + 2), 0);
  for (int s = count_of(*pass.sets) - 1; s >= 0; --s) {
    const Set set = (*pass.sets)[s];
    // The processor does not foresee rows that come in reverse order.
    prefetch_row(pass, pass.row(pass.visits, std::max(s - 2, 0)));
    prefetch_row(pass, pass.row(pass.inverse_mass, std::max(s - 2, 0)));
    auto* const visits = reinterpret_cast<HalfFloats*>(pass.row(pass.visits, s));
    const auto* const inverses = reinterpret_cast<HalfFloats*>(pass.row(pass.inverse_mass, s));
    double* const children = pass.row(pass.set_values, set.depth + 1);
    double* const siblings = pass.row(pass.set_values, set.depth);
    double* const exposure = pass.row(pass.exposure, set.item);
    DPPL_UNROLL for (int block = 0; block < pass.width / 4; ++block) {
      const Doubles time = doubles_at(children, block) +
                           __builtin_convertvector(visits[block] * inverses[block], Doubles);
      visits[block] = HalfFloats{};
      doubles_at(children, block) = Doubles{};
      doubles_at(siblings, block) += time;
      if (s > 0) doubles_at(exposure, block) += sign * time;
    }
  }
  for (int item = 0; !pass.adds_items && item < pass.n_items; ++item) {
    for (int c = 0; c < pass.width; ++c) pass.row(pass.exposure, item)[c] += pass.set_values[c];
  }
}

// A `kWidth` above 0 is the width, known to the compiler.
template <int kWidth>
DPPL_KERNEL void expect_kernel(const Pass* const shared) {
  Pass pass = *shared;
  if (kWidth > 0) pass.width = kWidth;
  invert_masses(pass);
  const std::vector<int>& starts = *pass.chunk_starts;
  for (std::size_t chunk = 0; chunk + 1 < starts.size(); ++chunk) {
    const Node* const nodes = pass.nodes->data() + starts[chunk];
    multiply_down(pass, nodes, starts[chunk + 1] - starts[chunk]);
    add_up(pass, nodes, starts[chunk + 1] - starts[chunk]);
  }
  sum_exposures(pass);
}

}  // namespace

const ExpectedStatistics& PrefixTree::expect(const DenseMixture& mixture) {
  const std::size_t width = mixture.width;
  const std::size_t n_cells = mixture.weight.size();
  floats_.assign(2 * n_cells + (2 + max_chunk_) * width + max_chunk_, 0);
  inverse_masses_.resize(sets_.size() * width);
  visits_.resize(sets_.size() * width);
  set_values_.resize((max_set_depth_ + 2) * width);
  expected_.exposure.assign(n_cells, 0);
  std::vector<double> root_mass = model_.subsets ? std::vector<double>(width) : mixture.other_mass;
  for (std::size_t cell = 0; !model_.subsets && cell < n_cells; cell += width) {
    for (std::size_t c = 0; c < width; ++c) root_mass[c] += mixture.weight[cell + c];
  }

  float* next = floats_.data();
  const auto take = [&](const std::size_t n_rows) {
    return std::exchange(next, next + n_rows * width);
  };
  const Pass pass{mixture.width,
                  n_items_,
                  max_set_depth_,
                  model_.subsets,
                  &nodes_,
                  &chunk_starts_,
                  &sets_,
                  mixture.weight.data(),
                  root_mass.data(),
                  set_values_.data(),
                  take(n_items_),
                  take(n_items_),
                  expected_.exposure.data(),
                  inverse_masses_.data(),
                  visits_.data(),
                  take(1),
                  take(1),
                  take(max_chunk_),
                  take(0)};
  for (std::size_t cell = 0; cell < n_cells; ++cell) {
    pass.weight[cell] =
        static_cast<float>(std::clamp(mixture.weight[cell], kMinMass, 1 / kMinMass));
  }
  const double total = std::accumulate(mixture.intensity.begin(), mixture.intensity.end(), 0.0);
  for (std::size_t c = 0; c < width; ++c)
    pass.share[c] = static_cast<float>(mixture.intensity[c] / total);

  if (width == kFloatLanes) {
    run_vectorised<expect_kernel<kFloatLanes>>(&pass);
  } else if (width == Options::kMaxMoved) {
    run_vectorised<expect_kernel<Options::kMaxMoved>>(&pass);
  } else {
    run_vectorised<expect_kernel<0>>(&pass);
  }
  expected_.count.assign(pass.count, pass.count + n_cells);
  expected_.size.assign(pass.size, pass.size + width);
  return expected_;
}

}  // namespace dppl::mixture
