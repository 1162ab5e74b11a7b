#include "mixture/plackett_luce/prefix_tree.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "common/random/rng.h"

namespace dppl::mixture {
namespace {

// A list's probabilities are rescaled before they have lost about this many digits.
constexpr double kDigitsPerRescaling = 10;
constexpr int kChunkNodes = 48;

}  // namespace

PrefixTree::PrefixTree(const PlackettLuce& model, const std::vector<List>& lists, const int n_items)
    : model_(model), n_items_(n_items), sorted_lists_(lists.size()) {
  stages_ = number_sets(lists);
  std::iota(sorted_lists_.begin(), sorted_lists_.end(), 0);
  std::sort(sorted_lists_.begin(), sorted_lists_.end(),
            [&](const int a, const int b) { return stages_[a] < stages_[b]; });
  set_users(std::vector<int>(lists.size(), 1));
  n_beginnings_ = count_of(nodes_);
}

std::vector<PrefixTree::Stages> PrefixTree::number_sets(const std::vector<List>& lists) {
  // A set is known by the sum of its items' hashes. A collision would only blunt the gradient.
  std::unordered_map<std::uint64_t, int> set_numbers;
  std::vector<Set> found_sets(1);
  std::vector<std::vector<int>> children(1);
  std::vector<Stages> stages(lists.size());
  for (std::size_t l = 0; l < lists.size(); ++l) {
    const List list = lists[l];
    stages[l].resize(model_.n_stages(list));

    std::uint64_t hash = 0;
    int set = 0;
    const auto change_set = [&](const int item) {
      hash += scramble(item + 1);
      const auto [found, is_new] = set_numbers.try_emplace(hash, count_of(found_sets));
      if (is_new) {
        children[set].push_back(found->second);
        children.emplace_back();
        found_sets.push_back({found_sets[set].depth + 1, item});
      }
      set = found->second;
    };
    for (int k = 0; !model_.subsets && k < list.size; ++k) {
      if (k > 0) change_set(list.item[k - 1]);
      stages[l][k] = {set, list.item[k]};
    }
    for (int k = list.size - 1; model_.subsets && k >= 0; --k) {
      change_set(list.item[k]);
      if (k < list.size - 1) stages[l][k] = {set, list.item[k]};
    }
  }

  std::vector<int> number(found_sets.size());
  for (std::vector<int> stack{0}; !stack.empty();) {
    const int set = stack.back();
    stack.pop_back();
    stack.insert(stack.end(), children[set].begin(), children[set].end());
    number[set] = count_of(sets_);
    sets_.push_back(found_sets[set]);
    max_set_depth_ = std::max(max_set_depth_, sets_.back().depth);
  }
  for (Stages& some : stages) {
    for (auto& stage : some) stage.first = number[stage.first];
  }
  return stages;
}

void PrefixTree::set_users(const std::vector<int>& n_users) {
  nodes_.clear();
  chunk_starts_.clear();
  const auto rescaling =
      static_cast<std::size_t>(1 + kDigitsPerRescaling / std::log10(n_items_ + 2));
  const Stages none;
  const Stages* previous = &none;
  std::vector<int> path;  // The nodes of the previous list, after the root.
  for (const int list : sorted_lists_) {
    if (n_users[list] == 0) continue;
    if (nodes_.empty() || count_of(nodes_) - chunk_starts_.back() >= kChunkNodes) {
      chunk_starts_.push_back(count_of(nodes_));
      nodes_.emplace_back();
      previous = &none;
    }
    const Stages& own = stages_[list];
    const auto first_new =
        std::mismatch(own.begin(), own.end(), previous->begin(), previous->end()).first;
    path.resize(first_new - own.begin() + 1);
    for (auto stage = first_new; stage != own.end(); ++stage) {
      nodes_.push_back({path.back(), path.size() % rescaling == 0, stage->second, stage->first, 0});
      path.push_back(count_of(nodes_) - 1 - chunk_starts_.back());
    }
    nodes_[chunk_starts_.back() + path.back()].n_users += static_cast<float>(n_users[list]);
    max_chunk_ = std::max(max_chunk_, count_of(nodes_) - chunk_starts_.back());
    previous = &own;
  }
  chunk_starts_.push_back(count_of(nodes_));
  nodes_.resize(nodes_.size() + kLookAhead);
}

std::vector<double> PrefixTree::offered_shares() const {
  std::vector<double> shares(n_items_, model_.subsets ? 0 : 1);
  if (!model_.subsets) return shares;
  std::vector<double> users(sets_.size());
  int first_set = 0;
  for (const Node& node : nodes_) {
    if (node.parent == 0) first_set = node.set;
    users[first_set] += node.n_users;
  }
  std::vector<double> by_depth(max_set_depth_ + 2);
  for (int s = count_of(sets_) - 1; s > 0; --s) {
    const double n_users = users[s] + std::exchange(by_depth[sets_[s].depth + 1], 0);
    by_depth[sets_[s].depth] += n_users;
    shares[sets_[s].item] += n_users;
  }
  for (double& share : shares) share /= std::max(by_depth[1], 1.0);
  return shares;
}

double PrefixTree::cost(const int n_components) const {
  const double n_vectors = round_up(n_components) / static_cast<double>(kFloatLanes);
  return 1000 + n_beginnings_ * (6 + 2 * n_vectors) + n_vectors * 6 * count_of(sets_);
}

}  // namespace dppl::mixture
