#include "mixture/two_way.h"

#include <algorithm>
#include <cmath>

#include "mixture/collapsed.h"

namespace dppl {
namespace {

constexpr double kShrinkage = 0.5;  // In picks.

TwoWay::Pair floor_pair(const TwoWay::Pair weights) {
  return weights > kLeastWeight ? weights : TwoWay::Pair{kLeastWeight, kLeastWeight};
}

}  // namespace

void TwoWay::learn(const Subproblem& problem, const Cluster& whole, const Halves& halves,
                   const bool shrink) {
  catalogue_ = problem.chain().catalogue;
  const double beta = problem.beta();
  const double prior_shape = shrink ? kShrinkage : beta;
  Pair others_share{};
  Pair pool_mean{};
  for (const int side : {0, 1}) {
    const Cluster& half = halves[side];
    others_share[side] = std::max(half.size - 1, 0) / std::max(half.size + 0.0, 1.0);
    pool_mean[side] = floored(beta / (whole.unit + (shrink ? whole : half).pool_exposure));
    total_[side] = whole.pooled_items(catalogue_) * pool_mean[side];
  }

  rows_.resize(whole.cells.size() + 1);
  for (const Cell& cell : whole.cells) {
    const Cell& first = halves[0].cells[cell.item];
    const Cell& second = halves[1].cells[cell.item];
    const Pair picks{static_cast<double>(first.picks), static_cast<double>(second.picks)};
    const Pair exposure{first.exposure, second.exposure};
    // The prior's rate with the user's pick in the whole, and without it.
    const Pair whole_shapes{beta + cell.picks, beta + std::max(cell.picks - 1, 0)};
    const Pair prior_rates = shrink ? kShrinkage * (whole.unit + cell.exposure) / whole_shapes
                                    : Pair{whole.unit, whole.unit};
    const Pair others_picks = picks > 1 ? picks - 1 : Pair{};
    const Pair outside = floor_pair((prior_shape + picks) / (prior_rates[1] + exposure));
    const Pair inside =
        floor_pair((prior_shape + others_picks) / (prior_rates[1] + exposure * others_share));
    const Pair ratios = Pair{outside[1], inside[1]} / Pair{inside[0], outside[0]};
    const Pair mean = floor_pair((prior_shape + picks) / (prior_rates[0] + exposure));
    rows_[cell.item] = {mean, {ratios[0], ratios[1], outside[1] / outside[0]}};
    total_ += mean;
  }
  const double pool_ratio = pool_mean[1] / pool_mean[0];
  rows_.back() = {pool_mean, {pool_ratio, pool_ratio, pool_ratio}};

  for (const int own_side : {0, 1, kOutside}) {
    const auto others = [&](const int side) {
      return std::max(halves[side].size - (side == own_side ? 1.0 : 0.0), 0.5);
    };
    prior_log_odds_[own_side] = std::log(others(1) / others(0));
  }
}

TwoWay::Pair TwoWay::rest(const List list) const {
  if (catalogue_.subsets && list.size > 0) return rows_[list.item[list.size - 1]].mean;
  Pair left = total_;
  int k = 0;
  for (; k + 1 < list.size; k += 2) left -= rows_[list.item[k]].mean + rows_[list.item[k + 1]].mean;
  if (k < list.size) left -= rows_[list.item[k]].mean;
  return left > 0 ? left : Pair{};
}

double TwoWay::log_odds(const List list, const Pair& rest, const int own_side) const {
  Pair remaining = rest;
  LogProduct odds;
  for (int k = catalogue_.stages(list) - 1; k >= 0; --k) {
    const Row& row = rows_[list.item[k]];
    remaining += row.mean;
    odds.multiply(row.ratio[own_side] * (remaining[0] / remaining[1]));
  }
  return prior_log_odds_[own_side] + odds.log();
}

void TwoWay::expect_gaps(const List list, const Pair& rest, const int side,
                         double* const gaps) const {
  Pair remaining = rest;
  const Pair total = total_;
  for (int k = catalogue_.stages(list) - 1; k >= 0; --k) {
    remaining += rows_[list.item[k]].mean;
    const Pair both = total / remaining;
    gaps[k] = side == 0 ? both[0] : both[1];
  }
}

double log_odds_of_halves(const Subproblem& problem, const Cluster& whole, const Halves& halves,
                          const int n_clusters) {
  const Chain& chain = problem.chain();
  const auto log_density = [&](const Cluster& cluster) {
    return collapsed_log_density(cluster, chain.catalogue, problem.beta());
  };
  return chain.prior.log_split_odds(halves[0].size, halves[1].size, n_clusters) +
         log_density(halves[0]) + log_density(halves[1]) - log_density(whole);
}

Allocation allocate_in_sequence(Subproblem& problem, const Cluster& whole, std::vector<char>& sides,
                                const bool replay) {
  Chain& chain = problem.chain();
  Allocation result{{problem.empty_cluster(), problem.empty_cluster()}};
  TwoWay judge;
  sides[0] = 0;
  sides[1] = 1;
  for (int first = 0, end = 2; first < problem.n_users(); first = end, end *= 2) {
    end = std::min(end, problem.n_users());
    if (first > 0) judge.learn(problem, whole, result.halves, true);
    for (int i = std::max(first, 2); i < end; ++i) {
      chain.job.checkpoint();
      const double log_odds = judge.outsider_log_odds(problem.list(i));
      if (!replay) sides[i] = draw_side(log_odds, chain.rng);
      result.log_chance += log_chance_of_side(sides[i], log_odds);
    }
    for (const int side : {0, 1}) problem.add_users(sides, side, first, end, result.halves[side]);
  }
  return result;
}

}  // namespace dppl
