#pragma once

#include <array>
#include <vector>

#include "common/top_n.h"
#include "hybrid/history.h"
#include "hybrid/logit.h"
#include "hybrid/signals.h"

namespace dppl::hybrid {

// The signals that lead from a history's items to another item.
enum Route { kRidge, kTogether, kAfter, kLatent, kRoutes };

// An option's features: these, then each route in each view, then the squares of all.
enum ItemFeature { kFirstPass, kPopularity, kLateness, kBeyondRidge, kItemFeatures };
constexpr int kPlainFeatures = kItemFeatures + int{kRoutes} * int{kViews};
constexpr int kFeatures = 2 * kPlainFeatures;

constexpr int feature_of(const int route, const int view) {
  return kItemFeatures + route * kViews + view;
}

// What a history says for each of a few options.
class Evidence {
 public:
  explicit Evidence(const Signals& signals);

  // `options` hold their weights from the first pass.
  void read(const History& history, std::vector<Scored> options);

  bool is_option(const int item) const { return row_of_[item] >= kSpareRows; }
  // The options' features, without a context.
  Choice features() const { return features_of(sums_); }
  // The same if one of the history's entries said nothing.
  Choice features_without(const Entry& entry) const;

 private:
  // Spare rows, then a row per option. Links to other items go to the spare rows, which saves a
  // branch. There are several, so that those additions do not wait for one another.
  static constexpr int kSpareRows = 16;
  using Sums = std::vector<std::array<PerView, kRoutes>>;

  void add(Sums& sums, const std::vector<Entry>& entries) const;
  Choice features_of(const Sums& sums) const;

  const Signals& signals_;
  std::vector<Scored> options_;
  std::vector<int> row_of_;  // By item.
  Sums sums_;
};

}  // namespace dppl::hybrid
