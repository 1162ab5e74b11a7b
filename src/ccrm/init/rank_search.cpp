#include "ccrm/init/rank_search.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "ccrm/init/merge_features.h"
#include "ccrm/init/random_start.h"
#include "ccrm/init/validation_split.h"
#include "ccrm/options.h"
#include "ccrm/sampler/sweep.h"

namespace dppl::ccrm {
namespace {

// Where a short run ended, with its mean weights and their scores on the held-out links.
struct PilotRun {
  Parameters parameters;
  BaseWeights bases;
  Weights mean;
  Eigen::ArrayXd scores;

  int rank() const { return mean.rank(); }
  // The paired difference in score, in standard errors.
  double z_score_over(const PilotRun& other) const {
    const Eigen::ArrayXd gain = scores - other.scores;
    return gain.sum() / std::sqrt(gain.square().sum() + 1);
  }
};

class RankSearch {
 public:
  RankSearch(const Links& links, const Settings& settings, const ExecutionContext& context,
             const std::uint64_t seed)
      : settings_(settings), context_(context), rng_(seed), validation_(links, rng_) {}

  PilotRun start_at(const int rank, const int warmup_rounds) {
    return run_pilot(random_start(validation_.training(), settings_, context_, rank, rng_()),
                     warmup_rounds);
  }

  PilotRun merge_to(PilotRun pilot, const int rank) {
    merge_features(pilot.mean, pilot.parameters, rank, validation_.training_sample(), context_.job);
    Chain chain = resume(pilot, validation_.training());
    pilot = {};
    return run_pilot(std::move(chain), options::kWarmupAfterMerge);
  }

  Chain resume(const PilotRun& pilot, const Links& links) {
    return {links, settings_, context_, pilot.parameters, view_of(pilot.mean), pilot.bases, rng_()};
  }

 private:
  PilotRun run_pilot(Chain chain, const int warmup_rounds) const {
    for (int i = 0; i < warmup_rounds * settings_.search_sweeps; ++i) sweep(chain);
    const int n_averaged = options::kAveragedRounds * settings_.search_sweeps;
    chain.start_mean();
    for (int i = 0; i < n_averaged; ++i) sweep(chain);
    PilotRun pilot{chain.parameters, chain.bases(), chain.finish_mean(n_averaged), {}};
    pilot.scores = validation_.scores(pilot.mean);
    return pilot;
  }

  const Settings& settings_;
  ExecutionContext context_;
  Rng rng_;
  ValidationSplit validation_;
};

// Halves the rank until the score falls, and then bisects around its peak.
PilotRun best_rank(RankSearch& search, PilotRun best) {
  using options::kMinZScore;
  std::optional<PilotRun> above;
  int below = 0;
  while (true) {
    const int gap_above = above ? above->rank() - best.rank() : 0;
    const int gap_below = best.rank() - below;
    if (std::max(gap_above, gap_below) <= 1) return best;
    if (below > 0 && gap_above > gap_below) {
      PilotRun between = search.merge_to(*above, best.rank() + gap_above / 2);
      if (between.z_score_over(best) > kMinZScore) {
        below = best.rank();
        std::swap(best, between);
      } else {
        above = std::move(between);
      }
      continue;
    }
    PilotRun lower = search.merge_to(best, best.rank() - gap_below / 2);
    const double z_score = best.z_score_over(lower);
    if (z_score <= kMinZScore) {
      above = std::exchange(best, std::move(lower));
      continue;
    }
    const bool is_flat = z_score < kMinZScore * (best.rank() - lower.rank());
    if (is_flat && best.rank() > options::kMaxRankSearchedFully) return best;
    below = lower.rank();
  }
}

}  // namespace

Chain search_for_start(const Links& links, const Settings& settings,
                       const ExecutionContext& context, const std::uint64_t seed) {
  const int rank = settings.rank;
  if (!settings.is_compound || settings.search_sweeps == 0) {
    return random_start(links, settings, context, rank, seed);
  }
  RankSearch search(links, settings, context, seed);
  if (settings.learns_rank) {
    return search.resume(best_rank(search, search.start_at(rank, options::kWarmupToLearnRank)),
                         links);
  }
  PilotRun overfitted =
      search.start_at(options::overfitted_rank(rank), options::kWarmupForGivenRank);
  return search.resume(search.merge_to(std::move(overfitted), rank), links);
}

}  // namespace dppl::ccrm
