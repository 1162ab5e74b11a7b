#include "ccrm/init/rank_search.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "ccrm/init/feature_search.h"
#include "ccrm/options.h"

namespace dppl::ccrm {
namespace {

// One search for each fold of the pairs, all at the same rank.
class CrossValidation {
 public:
  CrossValidation(const Links& links, const ExecutionContext& context) : threads_(context.threads) {
    const double n_wanted = std::ceil(options::kValidatedLinks / links.count());
    const auto n_folds = static_cast<int>(std::min<double>(n_wanted, options::kFolds));
    for (int fold = 0; fold < n_folds; ++fold) {
      Graph graph = core_graph(links, fold);
      const ExecutionContext own = context_per_search(graph, n_folds, context);
      if (!graph.is_empty()) folds_.emplace_back(std::move(graph), own);
    }
    if (!is_empty()) record();
  }

  bool is_empty() const { return folds_.empty(); }
  int rank() const { return folds_.front().rank(); }

  void move_to(const int new_rank) {
    parallel_for(count_of(folds_), threads_, [&](const int index, int /*worker*/) {
      FeatureSearch& fold = folds_[index];
      if (new_rank > fold.rank()) {
        fold.grow_to(new_rank);
      } else {
        fold.merge_to(new_rank);
      }
    });
    record();
  }

  // The lowest rank so far that no higher one clearly beats.
  int best_rank() const {
    const auto is_unbeaten = [&](const auto& low) {
      return std::none_of(scores_.upper_bound(low.first), scores_.end(),
                          [&](const auto& high) { return clearly_beats(high.first, low.first); });
    };
    return std::find_if(scores_.begin(), scores_.end(), is_unbeaten)->first;
  }

  // The highest rank so far that `rank` does not beat by far.
  int highest_plausible(const int rank) const {
    const auto is_plausible = [&](const auto& high) {
      return z_score(rank, high.first) < options::kDecisiveZScore;
    };
    return std::find_if(scores_.rbegin(), scores_.rend(), is_plausible)->first;
  }

 private:
  double gain(const int rank, const int other) const {
    return (scores_.at(rank) - scores_.at(other)).sum();
  }

  // The paired gain, in standard errors.
  double z_score(const int rank, const int other) const {
    return gain(rank, other) / std::sqrt((scores_.at(rank) - scores_.at(other)).square().sum() + 1);
  }

  bool clearly_beats(const int high, const int low) const {
    return z_score(high, low) > options::kMinZScore &&
           gain(high, low) > options::kMinGainPerFeature * (high - low) * gain(low, 1);
  }

  // A rank that is reached twice keeps its better scores.
  void record() {
    Eigen::ArrayXd scores;
    for (const FeatureSearch& fold : folds_) {
      scores.conservativeResize(scores.size() + fold.scores().size());
      scores.tail(fold.scores().size()) = fold.scores();
    }
    Eigen::ArrayXd& best = scores_[rank()];
    if (best.size() == 0 || scores.sum() > best.sum()) best = scores;
  }

  int threads_;
  std::vector<FeatureSearch> folds_;
  std::map<int, Eigen::ArrayXd> scores_;  // By rank: each user's score in each fold.
};

}  // namespace

RankChoice choose_rank(const Links& links, const int max_rank, const ExecutionContext& context) {
  CrossValidation validation(links, context);
  if (validation.is_empty()) return {1, 1};
  int last_below = 1;
  const auto is_near = [&] { return validation.best_rank() <= options::kMaxRankSearchedFully; };
  // At low ranks, one step that gains nothing may be followed by one that does.
  while (validation.rank() < max_rank &&
         validation.best_rank() >= (is_near() ? last_below : validation.rank())) {
    last_below = validation.rank();
    validation.move_to(std::min(next_rank(last_below), max_rank));
  }
  // Merging down tries the ranks in between, and often finds better features than splitting did.
  while (is_near() && validation.rank() > std::max(2 * validation.best_rank() / 3, 2)) {
    validation.move_to(validation.rank() - std::max(validation.rank() / 12, 1));
  }
  const int rank = validation.best_rank();
  return {rank, validation.highest_plausible(rank)};
}

}  // namespace dppl::ccrm
