#include "mixture/two_way.h"

#include <algorithm>
#include <cmath>

#include "mixture/collapsed.h"

namespace dppl {
namespace {

constexpr double kShrinkage = 0.5;  // In picks.

}  // namespace

void TwoWay::learn(const Chain& chain, const Cluster& whole, const Halves& halves,
                   const bool shrink) {
  catalogue_ = chain.catalogue;
  const double beta = chain.beta;
  const double prior_shape = shrink ? kShrinkage : beta;
  std::array<double, 2> others_share{};
  std::array<double, 2> pool_mean{};
  for (const int side : {0, 1}) {
    const Cluster& half = halves[side];
    others_share[side] = std::max(half.size - 1, 0) / std::max(half.size + 0.0, 1.0);
    pool_mean[side] = floored(beta / (whole.unit + (shrink ? whole : half).pool_exposure));
    total_[side] = whole.pooled_items(catalogue_) * pool_mean[side];
  }

  rows_.resize(whole.cells.size() + 1);
  for (const Cell& cell : whole.cells) {
    const double whole_rate = kShrinkage * (whole.unit + cell.exposure);
    const double prior_rate = shrink ? whole_rate / (beta + cell.picks) : whole.unit;
    const double prior_rate_without =
        shrink ? whole_rate / (beta + std::max(cell.picks - 1, 0)) : whole.unit;
    Row& row = rows_[cell.item];
    std::array<double, 2> outside{};
    std::array<double, 2> inside{};
    for (const int side : {0, 1}) {
      const Cell& own = halves[side].cells[cell.item];
      row.mean[side] = floored((prior_shape + own.picks) / (prior_rate + own.exposure));
      total_[side] += row.mean[side];
      outside[side] = floored((prior_shape + own.picks) / (prior_rate_without + own.exposure));
      inside[side] = floored((prior_shape + std::max(own.picks - 1, 0)) /
                             (prior_rate_without + own.exposure * others_share[side]));
    }
    row.ratio = {outside[1] / inside[0], inside[1] / outside[0], outside[1] / outside[0]};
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

std::array<double, 2> TwoWay::rest(const List list) const {
  if (catalogue_.subsets && list.size > 0) return rows_[list.item[list.size - 1]].mean;
  std::array<double, 2> left = total_;
  for (const int item : list) {
    for (const int side : {0, 1}) left[side] -= rows_[item].mean[side];
  }
  return {std::max(left[0], 0.0), std::max(left[1], 0.0)};
}

double TwoWay::log_odds(const List list, const int own_side) const {
  std::array<double, 2> remaining = rest(list);
  LogProduct odds;
  for (int k = catalogue_.stages(list) - 1; k >= 0; --k) {
    const Row& row = rows_[list.item[k]];
    for (const int side : {0, 1}) remaining[side] += row.mean[side];
    odds.multiply(row.ratio[own_side] * (remaining[0] / remaining[1]));
  }
  return prior_log_odds_[own_side] + odds.log();
}

void TwoWay::expect_gaps(const List list, const int side, double* const gaps) const {
  double remaining = rest(list)[side];
  for (int k = catalogue_.stages(list) - 1; k >= 0; --k) {
    remaining += rows_[list.item[k]].mean[side];
    gaps[k] = total_[side] / remaining;
  }
}

double log_odds_of_halves(const Chain& chain, const Cluster& whole, const Halves& halves,
                          const int n_clusters) {
  const auto log_density = [&](const Cluster& cluster) {
    return collapsed_log_density(cluster, chain.catalogue, chain.beta);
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
    if (first > 0) judge.learn(chain, whole, result.halves, true);
    for (int i = std::max(first, 2); i < end; ++i) {
      chain.job.checkpoint();
      const double log_odds = judge.log_odds(problem.list(i), TwoWay::kOutside);
      if (!replay) sides[i] = draw_side(log_odds, chain.rng);
      result.log_chance += log_chance_of_side(sides[i], log_odds);
    }
    for (const int side : {0, 1}) problem.add_users(sides, side, first, end, result.halves[side]);
  }
  return result;
}

}  // namespace dppl
