#pragma once

#include <array>
#include <vector>

#include "common/top_n.h"
#include "hybrid/ranking/conditional_logit.h"
#include "hybrid/retrieval/history.h"
#include "hybrid/signals/signals.h"

namespace dppl::hybrid {

// The signals that lead from a history's items to another item.
enum Signal { kRidge, kTogether, kAfter, kLatent, kSignals };

// An item's ranking features: these, then each signal in each view, then the squares of all.
enum ItemFeature { kRetrievalScore, kPopularity, kLateness, kBeyondRidge, kItemFeatures };
constexpr int kPlainFeatures = kItemFeatures + int{kSignals} * int{kViews};
constexpr int kFeatures = 2 * kPlainFeatures;

constexpr int feature_of(const int signal, const int view) {
  return kItemFeatures + signal * kViews + view;
}

struct FeatureName {
  const char* signal;
  const char* view;  // Null for a feature of the item alone.
  int power;
};

// The names that users see, in the features' order.
std::array<FeatureName, kFeatures> feature_names();

// Computes the ranking features of a shortlist. Each thread needs its own.
class FeatureBuilder {
 public:
  explicit FeatureBuilder(const Signals& signals);

  // `alternatives` hold their retrieval scores. The covariates are left to the caller.
  Choice build(const History& history, const std::vector<Scored>& alternatives);
  // Whether the item was among those of the last call.
  bool is_alternative(const int item) const { return row_of_[item] >= kSpareRows; }

 private:
  // Neighbours off the shortlist are added to spare rows, which saves a branch. There are several,
  // so that those additions do not wait for one another.
  static constexpr int kSpareRows = 16;

  void sum_signals(const History& history);
  void set_features(const Scored& alternative, int position, Choice& choice) const;

  const Signals& signals_;
  std::vector<Scored> alternatives_;
  std::vector<int> row_of_;                          // By item.
  std::vector<std::array<PerView, kSignals>> sums_;  // The spare rows, then one per alternative.
};

}  // namespace dppl::hybrid
