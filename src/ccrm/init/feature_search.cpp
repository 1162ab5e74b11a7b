#include "ccrm/init/feature_search.h"

#include <algorithm>
#include <utility>

#include "ccrm/init/merge_features.h"
#include "ccrm/init/split_features.h"
#include "ccrm/options.h"

namespace dppl::ccrm {

FeatureSearch::FeatureSearch(Graph graph, const ExecutionContext& context)
    : graph_(std::move(graph)),
      n_iterations_(options::search_iterations(graph_.users.links.item.size())),
      context_(context),
      counts_(degree_counts(graph_)) {
  refine_and_score();
}

void FeatureSearch::grow_to(const int rank) {
  counts_ = split_features(counts_, graph_, n_iterations_ / 2, context_);
  refine_and_score();
  if (rank < counts_.rank()) merge_to(rank);
}

void FeatureSearch::merge_to(const int rank) {
  counts_ = merge_features(counts_, graph_, rank, context_.job);
  refine_and_score();
}

bool FeatureSearch::try_regrouping() {
  Counts before = counts_;
  Eigen::ArrayXd before_scores = scores_;
  grow_to(next_rank(before.rank()));
  merge_to(before.rank());
  if (scores_.sum() > before_scores.sum()) return true;
  counts_ = std::move(before);
  scores_ = std::move(before_scores);
  return false;
}

// The counts predict best with about twice the prior that they fit best with. So the shrinkage that
// scores highest also says which way the prior should move. A few splits of many weak features
// gain only with much more shrinkage, and without it the search would stop at once.
void FeatureSearch::refine_and_score() {
  refine(counts_, graph_, n_iterations_, context_);
  float best = 2;
  scores_ = held_out_scores(weights_from(counts_, best), graph_);
  if (rank() == 1) return;
  for (const float shrinkage : {1.0F, 4.0F, 8.0F, 16.0F}) {
    if (shrinkage > 2 * best) break;
    Eigen::ArrayXd scores = held_out_scores(weights_from(counts_, shrinkage), graph_);
    if (scores.sum() <= scores_.sum()) continue;
    scores_ = std::move(scores);
    best = shrinkage;
  }
  counts_.prior_scale = std::clamp(counts_.prior_scale * std::sqrt(best / 2),
                                   options::kMinPriorScale, options::kMaxPriorScale);
}

}  // namespace dppl::ccrm
