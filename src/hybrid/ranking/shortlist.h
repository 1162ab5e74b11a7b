#pragma once

#include <vector>

#include "hybrid/ranking/blend.h"

namespace dppl::hybrid {

// A history's shortlist, with its ranking features. Each thread needs its own.
class Shortlist {
 public:
  Shortlist(const Signals& signals, const Blend& blend)
      : signals_(signals),
        blend_(blend),
        retriever_(signals, blend.retrieval_weights),
        feature_builder_(signals) {}

  // Also keeps the `n_more` items that come after the shortlist.
  void set_history(const History& history, int n_more);

  const Retriever& retriever() const { return retriever_; }
  const std::vector<Scored>& items() const { return items_; }
  const std::vector<Scored>& runners_up() const { return runners_up_; }
  // Those of `items` that are neither shortlisted nor the history's own, with retrieval scores.
  std::vector<Scored> off_list_among(const std::vector<int>& items) const;
  // The total retrieval score of the items off the shortlist. 0 if there are none.
  double off_list_score() const { return off_list_score_; }

  const Choice& ranking_choice() const { return ranking_choice_; }
  // Between the shortlist and the rest. It has no alternatives if there is no rest.
  Choice in_shortlist_choice() const;

 private:
  const Signals& signals_;
  const Blend& blend_;
  Retriever retriever_;
  FeatureBuilder feature_builder_;
  std::vector<Scored> items_;
  std::vector<Scored> runners_up_;
  Choice ranking_choice_;
  double off_list_score_ = 0;
};

}  // namespace dppl::hybrid
