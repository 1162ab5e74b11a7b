#include "ccrm/search.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "ccrm/merges.h"
#include "ccrm/sweep.h"
#include "ccrm/validation.h"

namespace dppl::ccrm {
namespace {

// Where a short run ended, with its mean weights and their scores on the held-out links.
struct Trial {
  Parameters parameters;
  Levels levels;
  Weights mean;
  Eigen::ArrayXd scores;

  int rank() const { return mean.rank(); }
  // How far this one leads, in standard errors.
  double lead_over(const Trial& other) const {
    const Eigen::ArrayXd gain = scores - other.scores;
    return gain.sum() / std::sqrt(gain.square().sum() + 1);
  }
};

class Search {
 public:
  Search(const Links& links, const Workshop& workshop, const std::uint64_t seed)
      : workshop_(workshop), rng_(seed), validation_(links, rng_) {}

  Trial start_at(const int rank, const int n_rounds) {
    return settle(random_chain(validation_.training(), workshop_, rank, rng_()), n_rounds);
  }

  Trial merge_to(Trial trial, const int rank) {
    merge_features(trial.mean, trial.parameters, rank, validation_.training_sample(),
                   workshop_.job);
    Chain chain = resume(trial, validation_.training());
    trial = {};
    return settle(std::move(chain), 1);
  }

  Chain resume(const Trial& trial, const Links& links) {
    return {links, workshop_, trial.parameters, view_of(trial.mean), trial.levels, rng_()};
  }

 private:
  Trial settle(Chain chain, const int n_rounds) const {
    const int round = workshop_.settings.search_round;
    for (int i = 0; i < n_rounds * round; ++i) sweep(chain);
    chain.start_mean();
    for (int i = 0; i < 3 * round; ++i) sweep(chain);
    Trial trial{chain.parameters, chain.levels(), chain.finish_mean(3 * round), {}};
    trial.scores = validation_.scores(trial.mean);
    return trial;
  }

  Workshop workshop_;
  Rng rng_;
  Validation validation_;
};

// Halves the rank until the score falls, and then closes in on its peak from both sides.
Trial best_rank(Search& search, Trial best) {
  constexpr double kChance = 1.5;  // A lead that chance explains goes to the lower rank.
  constexpr int kFewFeatures = 16;
  std::optional<Trial> above;
  int below = 0;
  while (true) {
    const int gap_above = above ? above->rank() - best.rank() : 0;
    const int gap_below = best.rank() - below;
    if (std::max(gap_above, gap_below) <= 1) return best;
    if (below > 0 && gap_above > gap_below) {
      Trial between = search.merge_to(*above, best.rank() + gap_above / 2);
      if (between.lead_over(best) > kChance) {
        below = best.rank();
        std::swap(best, between);
      } else {
        above = std::move(between);
      }
      continue;
    }
    Trial lower = search.merge_to(best, best.rank() - gap_below / 2);
    const double lead = best.lead_over(lower);
    if (lead <= kChance) {
      above = std::exchange(best, std::move(lower));
      continue;
    }
    // Real logs have many features that each add a little, and no peak worth finding.
    if (best.rank() > kFewFeatures && lead < kChance * (best.rank() - lower.rank())) return best;
    below = lower.rank();
  }
}

}  // namespace

Chain search_for_start(const Links& links, const Workshop& workshop, const std::uint64_t seed) {
  const Settings& settings = workshop.settings;
  const int rank = settings.most_rank;
  if (!settings.is_compound || settings.search_round == 0) {
    return random_chain(links, workshop, rank, seed);
  }
  Search search(links, workshop, seed);
  if (settings.learns_rank)
    return search.resume(best_rank(search, search.start_at(rank, 9)), links);
  return search.resume(search.merge_to(search.start_at(rank + 4 + rank / 4, 3), rank), links);
}

}  // namespace dppl::ccrm
