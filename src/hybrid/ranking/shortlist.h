#pragma once

#include <vector>

#include "hybrid/ranking/blend.h"
#include "hybrid/ranking/features.h"

namespace dppl::hybrid {

// The choices that a blend ranks for a history. Each thread needs its own.
class Shortlist {
 public:
  Shortlist(const Signals& signals, const Blend& blend)
      : signals_(signals),
        blend_(blend),
        retriever_(signals, blend.retrieval_weights),
        feature_builder_(signals, retriever_) {}
  Shortlist(const Shortlist&) = delete;
  Shortlist& operator=(const Shortlist&) = delete;

  // Shortlists new items, and also keeps the `n_more` that come after them.
  void set_history(const History& history, int n_more);

  const Retriever& retriever() const { return retriever_; }
  const std::vector<Scored>& items() const { return items_; }
  const std::vector<Scored>& runners_up() const { return runners_up_; }
  // Those of `items` that are neither shortlisted nor the history's own, with retrieval scores.
  std::vector<Scored> off_list_among(const std::vector<int>& items) const;
  // The total retrieval score of the items off the shortlist. 0 if there are none.
  double off_list_score() const { return off_list_score_; }

  // Among items().
  Choice ranking_choice(const History& history);
  // Between the shortlist and the rest. It has no alternatives if there is no rest. Its covariates
  // are left to the caller.
  Choice in_shortlist_choice() const;
  // Among the first of the habits' items: at most options::kMaxReorders. The blend has reorders.
  Choice reorder_choice(const History& history, const Habits& habits);

 private:
  const Signals& signals_;
  const Blend& blend_;
  Retriever retriever_;
  FeatureBuilder feature_builder_;
  std::vector<Scored> items_;
  std::vector<Scored> runners_up_;
  double off_list_score_ = 0;
};

// Between a re-order and a new item.
Choice is_reorder_choice(const Habits& habits);

}  // namespace dppl::hybrid
