#include "mixture/sampler/split_proposal.h"

#include <algorithm>
#include <cmath>

#include "mixture/model/collapsed_density.h"

namespace dppl::mixture {
namespace {

SplitProposal::Pair floor_pair(const SplitProposal::Pair weights) {
  return weights > kMinWeight ? weights : SplitProposal::Pair{kMinWeight, kMinWeight};
}

}  // namespace

void SplitProposal::fit(const Subproblem& problem, const Component& whole, const Halves& halves,
                        const bool shrink) {
  model_ = problem.chain().model;
  const double beta = problem.beta();
  const double prior_shape = shrink ? Options::kSplitPriorCount : beta;
  Pair others_share{};
  Pair pool_mean{};
  for (const int side : {0, 1}) {
    const Component& half = halves[side];
    others_share[side] = std::max(half.size - 1, 0) / std::max(half.size + 0.0, 1.0);
    pool_mean[side] = floored(beta / (whole.prior_rate + (shrink ? whole : half).pool_exposure));
    total_[side] = whole.pooled_items(model_) * pool_mean[side];
  }

  rows_.resize(whole.cells.size() + 1);
  for (const Cell& cell : whole.cells) {
    const Cell& first = halves[0].cells[cell.item];
    const Cell& second = halves[1].cells[cell.item];
    const Pair count{static_cast<double>(first.count), static_cast<double>(second.count)};
    const Pair exposure{first.exposure, second.exposure};
    // The prior's rate with the user's choice in the whole, and without it.
    const Pair whole_shapes{beta + cell.count, beta + std::max(cell.count - 1, 0)};
    const Pair prior_rates =
        shrink ? Options::kSplitPriorCount * (whole.prior_rate + cell.exposure) / whole_shapes
               : Pair{whole.prior_rate, whole.prior_rate};
    const Pair others_count = count > 1 ? count - 1 : Pair{};
    const Pair outside = floor_pair((prior_shape + count) / (prior_rates[1] + exposure));
    const Pair inside =
        floor_pair((prior_shape + others_count) / (prior_rates[1] + exposure * others_share));
    const Pair ratios = Pair{outside[1], inside[1]} / Pair{inside[0], outside[0]};
    const Pair mean = floor_pair((prior_shape + count) / (prior_rates[0] + exposure));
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

SplitProposal::Pair SplitProposal::rest(const List list) const {
  const auto unlisted_mass = [&] {
    Pair left = total_;
    int k = 0;
    for (; k + 1 < list.size; k += 2)
      left -= rows_[list.item[k]].mean + rows_[list.item[k + 1]].mean;
    if (k < list.size) left -= rows_[list.item[k]].mean;
    return left > 0 ? left : Pair{};
  };
  return model_.mass_left(list, unlisted_mass, [&](const int item) { return rows_[item].mean; });
}

double SplitProposal::log_odds(const List list, const Pair& rest, const int own_side) const {
  const auto weights_of = [&](const int item) { return rows_[item].mean; };
  const auto ratio_of = [&](const int item) { return rows_[item].ratio[own_side]; };
  return prior_log_odds_[own_side] +
         log_likelihood_ratio({list.item, model_.n_stages(list)}, rest, weights_of, ratio_of);
}

void SplitProposal::expect_times(const List list, const Pair& rest, const int side,
                                 double* const times) const {
  Pair remaining = rest;
  const Pair total = total_;
  for (int k = model_.n_stages(list) - 1; k >= 0; --k) {
    remaining += rows_[list.item[k]].mean;
    const Pair both = total / remaining;
    times[k] = side == 0 ? both[0] : both[1];
  }
}

double log_odds_of_halves(const Subproblem& problem, const Component& whole, const Halves& halves,
                          const int n_components) {
  const Chain& chain = problem.chain();
  const auto log_density = [&](const Component& component) {
    return collapsed_log_density(component, chain.model, problem.beta());
  };
  return chain.prior.log_split_odds(halves[0].size, halves[1].size, n_components) +
         log_density(halves[0]) + log_density(halves[1]) - log_density(whole);
}

Allocation allocate_in_sequence(Subproblem& problem, const Component& whole,
                                std::vector<char>& sides, const bool replay) {
  Chain& chain = problem.chain();
  Allocation result{{problem.empty_component(), problem.empty_component()}};
  SplitProposal proposal;
  sides[0] = 0;
  sides[1] = 1;
  for (int first = 0, end = 2; first < problem.n_users(); first = end, end *= 2) {
    end = std::min(end, problem.n_users());
    if (first > 0) proposal.fit(problem, whole, result.halves, true);
    for (int i = std::max(first, 2); i < end; ++i) {
      chain.job.checkpoint();
      const double log_odds = proposal.outsider_log_odds(problem.list(i));
      if (!replay) sides[i] = draw_side(log_odds, chain.rng);
      result.log_prob += log_prob_of_side(sides[i], log_odds);
    }
    for (const int side : {0, 1}) problem.add_users(sides, side, first, end, result.halves[side]);
  }
  return result;
}

}  // namespace dppl::mixture
