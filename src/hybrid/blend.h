#pragma once

#include <array>
#include <vector>

#include "hybrid/evidence.h"
#include "hybrid/first_pass.h"

namespace dppl::hybrid {

// A constant, the history's length, and its last basket's size.
constexpr int kContexts = 3;
constexpr int kCoverFeatures = 2;

inline Weights first_feature_alone(const int n_weights) {
  Weights weights(n_weights);
  weights[0] = 1;
  return weights;
}

// How the signals join, for one question. Its first weights leave the first pass as it is.
struct Blend {
  PerSource mixture{};  // Of the first pass.
  int shortlist_size = 0;
  // The least and the most of the log length, then of the log basket size, that it was learned on.
  std::array<double, 4> context_range{};
  // Which of the shortlist's items comes soon.
  Weights ranking = first_feature_alone(kFeatures * kContexts);
  // The power of those chances that best predicts the very next item.
  double sharpness = 1;
  // Whether the next item is on the shortlist.
  Weights cover = first_feature_alone(kCoverFeatures * kContexts);

  Weights next_item_weights() const;
  // Each runs from -1 to 1 over its range, and stops there.
  std::vector<double> context_of(const History& history) const;
};

// A history's shortlist, and what the signals say of it. It is one thread's scratch space.
class Shortlist {
 public:
  Shortlist(const Signals& signals, const Blend& blend)
      : signals_(signals), blend_(blend), first_pass_(signals, blend.mixture), evidence_(signals) {}

  // Also keeps the `n_more` items that come after the shortlist.
  void read(const History& history, int n_more);

  const FirstPass& first_pass() const { return first_pass_; }
  const std::vector<Scored>& items() const { return items_; }
  const std::vector<Scored>& runners_up() const { return runners_up_; }
  // Those of `items` that are neither shortlisted nor the history's own, with their weights.
  std::vector<Scored> left_of(const std::vector<int>& items) const;
  // The first pass's weight of all the items left off. 0 if there are none.
  double weight_left() const { return weight_left_; }

  Choice ranking_choice() const;
  // Between the shortlist and the rest. It has no options if there is no rest.
  Choice cover_choice() const;

 private:
  const Signals& signals_;
  const Blend& blend_;
  FirstPass first_pass_;
  Evidence evidence_;
  std::vector<Scored> items_;
  std::vector<Scored> runners_up_;
  std::vector<double> context_;
  double weight_left_ = 0;
};

}  // namespace dppl::hybrid
