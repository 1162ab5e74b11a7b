#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

#include "common/top_n.h"
#include "mixture/panel/chain.h"

namespace dppl::mixture::panel {
namespace {

// Numbers the labels in use from 0, and gives each a component with equal weights.
void make_components(Chain& chain) {
  std::vector<int> number(*std::max_element(chain.label.begin(), chain.label.end()) + 1, -1);
  chain.components.clear();
  for (int& label : chain.label) {
    if (number[label] < 0) {
      number[label] = chain.n_components();
      chain.components.emplace_back();
    }
    label = number[label];
    chain.components[label].size += chain.data.user_size;
  }
  std::fill(chain.weights.begin(), chain.weights.end(), 1 / chain.data.model.n_items);
  chain.columns = Columns(chain.data.n_items, chain.n_components());
  draw_times(chain);
  draw_factors(chain);
}

// Sweeps that leave alpha, beta and kappa alone. A small kappa would explain the groups away.
void settle(Chain& chain, const int n_sweeps, const bool moves_users) {
  for (int i = 0; i < n_sweeps; ++i) {
    draw_component_weights(chain);
    draw_theta(chain);
    draw_times(chain);
    if (moves_users) reassign_users(chain);
    draw_factors(chain);
  }
}

// A component of a few users fits their noise, and would hold them long after it has lost its use.
// They are put into the largest, to choose again.
void dissolve_small_components(Chain& chain) {
  std::vector<Component>& components = chain.components;
  const int largest = largest_first(chain.n_components(), 1,
                                    [&](const int c) { return 1.0 * components[c].size; })[0];
  for (int& label : chain.label) {
    if (label == largest || components[label].size > Options::kMaxDissolvedUsers) continue;
    --components[label].size;
    ++components[label = largest].size;
  }
}

// A component that is much larger than the typical user's may hold two groups. Its random halves
// then part, and otherwise one of them empties.
void halve_large_components(Chain& chain) {
  std::vector<int> sizes;
  for (const int label : chain.label) sizes.push_back(chain.components[label].size);
  const auto median = sizes.begin() + count_of(sizes) / 2;
  std::nth_element(sizes.begin(), median, sizes.end());
  std::vector<int> other_half(chain.n_components());
  for (int c = 0; c < count_of(other_half); ++c) {
    other_half[c] = c;
    if (chain.components[c].size < Options::kLargeComponentRatio * *median) continue;
    other_half[c] = chain.n_components();
    chain.columns.copy(c, other_half[c]);
    chain.components.emplace_back();
  }
  for (int& label : chain.label) {
    if (chain.rng.below(2) == 0) continue;
    --chain.components[label].size;
    ++chain.components[label = other_half[label]].size;
  }
}

// Sweeps until the number of components has stopped falling.
void remove_spare_components(Chain& chain) {
  int fewest = chain.n_components();
  for (int round = 0, n_idle = 0; round < Options::kMaxPanelRounds && n_idle < 3; ++round) {
    for (int i = 0; i < Options::kSweepsPerPanelRound; ++i) sweep(chain);
    draw_component_weights(chain);
    draw_times(chain);
    dissolve_small_components(chain);
    const bool halves = round < Options::kHalvingRounds;
    if (halves) halve_large_components(chain);
    reassign_users(chain);
    draw_factors(chain);
    n_idle = halves || chain.n_components() < fewest ? 0 : n_idle + 1;
    fewest = std::min(fewest, chain.n_components());
  }
}

// Ward's method on the square roots of the weights. It changes only the labels.
void merge_down_to(Chain& chain, const int n_wanted) {
  const int n = chain.n_components();
  std::vector<std::vector<double>> roots(n);
  std::vector<double> sizes(n);
  for (int c = 0; c < n; ++c) {
    sizes[c] = chain.components[c].size;
    for (int item = 0; item < chain.data.n_items; ++item)
      roots[c].push_back(std::sqrt(chain.columns.weights()[item][c]));
  }
  const auto cost = [&](const int a, const int b) {
    if (sizes[a] == 0 || sizes[b] == 0) return kInfinity;
    return sizes[a] * sizes[b] / (sizes[a] + sizes[b]) *
           std::inner_product(roots[a].begin(), roots[a].end(), roots[b].begin(), 0.0,
                              std::plus<>(),
                              [](const double x, const double y) { return (x - y) * (x - y); });
  };
  for (int n_left = n; n_left > n_wanted; --n_left) {
    int kept = 0;
    int merged = 0;
    double lowest = kInfinity;
    for (int a = 0; a < n; ++a) {
      chain.job.checkpoint();
      for (int b = a + 1; b < n; ++b) {
        const double value = cost(a, b);
        if (value < lowest) std::tie(lowest, kept, merged) = std::tuple(value, a, b);
      }
    }
    sizes[kept] += sizes[merged];
    for (std::size_t i = 0; i < roots[kept].size(); ++i)
      roots[kept][i] += sizes[merged] / sizes[kept] * (roots[merged][i] - roots[kept][i]);
    sizes[merged] = 0;
    std::replace(chain.label.begin(), chain.label.end(), merged, kept);
  }
}

void start_from_labels(Chain& chain) {
  make_components(chain);
  settle(chain, Options::kPanelFittingSweeps, false);
}

// Spare components empty by themselves, while a missing one is hard to bring back.
void search(Chain& chain) {
  const int max_components = std::exchange(chain.prior.max_components, 0);
  const int n_affordable = Options::kMaxStartingWeights / chain.data.n_items + 1;
  const int n_start =
      std::min({std::max(Options::kPanelStartingComponents,
                         2 * std::min(max_components, Options::kMaxStartingComponents)),
                chain.data.n_users() / Options::kUsersPerStartingComponent + 1, n_affordable});
  for (int& label : chain.label) label = chain.rng.below(n_start);
  start_from_labels(chain);
  settle(chain, Options::kPanelSearchSweeps, true);
  remove_spare_components(chain);
  chain.prior.max_components = max_components;
  if (max_components == 0 || chain.n_components() <= max_components) return;
  merge_down_to(chain, max_components);
  start_from_labels(chain);
}

}  // namespace

void start_chain(Chain& chain) {
  if (chain.data.has_ties) chain.order = chain.data.lists.item;
  if (chain.panel.is_personal()) chain.factors.resize(chain.weights.size());
  const bool has_labels = !chain.label.empty();
  chain.label.resize(chain.data.n_users());
  if (has_labels || chain.prior.max_components == 1) {
    start_from_labels(chain);
  } else {
    search(chain);
  }
}

}  // namespace dppl::mixture::panel
