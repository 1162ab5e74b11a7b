#include "mixture/init/split_test.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mixture/model/collapsed_density.h"

namespace dppl::mixture {

SplitTest::SplitTest(Chain& chain, std::vector<int> lists, const int n_represented)
    : chain_(chain),
      problem_(chain, std::move(lists), chain.model.n_items * chain.beta),
      sides_(problem_.n_users()),
      whole_(problem_.statistics(sides_, 0)) {
  if (chain.settings.learn_beta && problem_.n_users() < n_represented) {
    fit_beta_to_sample(n_represented);
  }
  // A whole that had not converged would make any split look good.
  constexpr int kMaxSteps = 50;
  constexpr double kTolerance = 0.5;
  double bound = -kInfinity;
  for (int i = 0; i < kMaxSteps; ++i) {
    proposal_.fit(problem_, whole_, {whole_, whole_}, false);
    whole_log_times_ = expect_times();
    whole_ = problem_.statistics(sides_, 0);
    const double last = std::exchange(
        bound, collapsed_log_density(whole_, chain.model, problem_.beta()) + whole_log_times_);
    if (bound - last < kTolerance) break;
  }
}

// Where many items are listed once, M beta grows with the component. The chain's beta would swamp a
// sample, and make every second component look too costly.
void SplitTest::fit_beta_to_sample(const int n_represented) {
  CollapsedDensity collapsed;
  collapsed.add(whole_, chain_.model);
  const auto log_density = [&](const double log_factor) {
    return collapsed.log_density(chain_.beta * std::exp(log_factor), std::exp(log_factor));
  };
  const double lowest = std::log(problem_.n_users() / static_cast<double>(n_represented));
  problem_.set_beta(chain_.beta * std::exp(find_maximum(log_density, lowest, 0)));
  whole_ = problem_.statistics(sides_, 0);
}

double SplitTest::expect_times() {
  LogProduct product;
  for (int i = 0; i < problem_.n_users(); ++i) {
    chain_.job.checkpoint();
    const List list = problem_.list(i);
    double* const times = problem_.times(i);
    proposal_.expect_times(list, proposal_.rest(list), sides_[i], times);
    for (int k = 0; k < chain_.model.n_stages(list); ++k) product.multiply(times[k]);
  }
  return product.log();
}

void SplitTest::count_halves() {
  halves_ = {problem_.statistics(sides_, 0), problem_.statistics(sides_, 1)};
}

void SplitTest::start_from_anchors() {
  halves_ = allocate_in_sequence(problem_, whole_, sides_, false).halves;
}

void SplitTest::start_from_front(const int n_first) {
  for (int i = 0; i < problem_.n_users(); ++i) sides_[i] = i < n_first ? 1 : 0;
  count_halves();
}

double SplitTest::step(const bool shrink) {
  proposal_.fit(problem_, whole_, halves_, shrink);
  int n_moved = 0;
  log_prob_of_sides_ = 0;
  for (int i = 0; i < problem_.n_users(); ++i) {
    chain_.job.checkpoint();
    const List list = problem_.list(i);
    const SplitProposal::Pair rest = proposal_.rest(list);
    const double odds = proposal_.log_odds(list, rest, sides_[i]);
    const char side = draw_side(odds, chain_.rng);
    n_moved += std::exchange(sides_[i], side) == side ? 0 : 1;
    if (!shrink) log_prob_of_sides_ += log_prob_of_side(side, odds);
    proposal_.expect_times(list, rest, side, problem_.times(i));
  }
  count_halves();
  return n_moved / static_cast<double>(problem_.n_users());
}

void SplitTest::explore(const int n_steps) {
  for (int i = 0; i < n_steps; ++i) {
    if (step(true) == 0) break;
  }
}

double SplitTest::log_odds(const int n_components) {
  for (int i = 0; i < Options::kSettlingSteps; ++i) {
    if (std::min(halves_[0].size, halves_[1].size) == 0) return -kInfinity;
    step(false);
  }
  if (std::min(halves_[0].size, halves_[1].size) == 0) return -kInfinity;
  proposal_.fit(problem_, whole_, halves_, false);
  const double log_times = expect_times();
  count_halves();
  return log_odds_of_halves(problem_, whole_, halves_, n_components) + log_times -
         whole_log_times_ - log_prob_of_sides_;
}

std::array<Members, 2> SplitTest::divide(const Members& others) {
  proposal_.fit(problem_, whole_, halves_, true);
  std::array<Members, 2> members;
  for (int i = 0; i < problem_.n_users(); ++i)
    members[sides_[i]].push_back({problem_.source_lists()[i], 1});
  for (int i = 0; i < count_of(others); ++i) {
    chain_.job.checkpoint();
    const auto [list, n_users] = others[i];
    const double odds =
        proposal_.outsider_log_odds(problem_.translate(chain_.prefetched_list(others, i)));
    const int n_second = n_users == 1 ? draw_side(odds, chain_.rng)
                                      : chain_.rng.binomial(n_users, 1 / (1 + std::exp(-odds)));
    if (n_second < n_users) members[0].push_back({list, n_users - n_second});
    if (n_second > 0) members[1].push_back({list, n_second});
  }
  return members;
}

}  // namespace dppl::mixture
