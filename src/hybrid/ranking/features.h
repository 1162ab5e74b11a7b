#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/top_n.h"
#include "hybrid/ranking/choice.h"
#include "hybrid/retrieval/retriever.h"

namespace dppl::hybrid {

// The signals that lead from a history's items to another item. The neighbours' follow Relation.
// kTwoSteps goes by kTogether to a shortlisted item, and on from there.
enum Signal { kRidge, kTogether, kAfter, kNext, kLatent, kTwoSteps, kSignals };
using PerSignal = std::array<PerView, kSignals>;

// What a ranker can know of an item: these, then each signal in each view. Saved fits hold these
// numbers, so a new feature takes a new one.
enum ItemFeature {
  kRetrievalScore,
  kPopularity,
  kLateness,
  kBeyondRidge,
  kSequence,
  kAge,
  kSales,  // One for each half-life.
  kItemFeatures = kSales + options::kSalesHalfLives.size()
};

constexpr int feature_of(const int signal, const int view) {
  return kItemFeatures + signal * kViews + view;
}
constexpr int kFeatures = feature_of(kSignals, 0);

// The names that users see.
struct FeatureName {
  const char* signal;
  const char* view;  // Null for a feature of the item alone.
};
FeatureName name_of_feature(int feature);

// The features that say something of the items that a history lacks, or else of its own.
std::vector<int> useful_features(const Signals& signals, bool has_order, bool is_for_reorders);

// Computes features of some items for a history. Each thread needs its own.
class FeatureBuilder {
 public:
  FeatureBuilder(const Signals& signals, const Retriever& retriever);

  // Sets the last of the choice's features. `alternatives` hold their retrieval scores.
  // Features that only new items have need the retriever to hold the same history.
  void fill(Choice& choice, const std::vector<int>& features, const History& history,
            const std::vector<Scored>& alternatives);

 private:
  // Neighbours that are no alternative are added to spare rows, which saves a branch. There are
  // several, so that those additions do not wait for one another.
  static constexpr int kSpareRows = 16;

  void sum_ridge(const History& history, const std::vector<Scored>& alternatives, bool needs_whole);
  void sum_second_steps(const std::vector<Scored>& alternatives);
  // `is_needed` holds 1 or 0.
  void sum_signals(const History& history, const std::vector<Scored>& alternatives,
                   const PerSignal& is_needed);
  void set_feature(float* values, int feature, int date,
                   const std::vector<Scored>& alternatives) const;

  const Signals& signals_;
  const Retriever& retriever_;
  std::vector<std::uint16_t> row_of_;  // By item.
  std::vector<PerSignal> sums_;        // The spare rows, then one per alternative.
  std::vector<float> shares_;          // By alternative.
};

}  // namespace dppl::hybrid
