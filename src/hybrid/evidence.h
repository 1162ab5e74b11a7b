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

// What a history says for each of a few options. It is one thread's scratch space.
class Evidence {
 public:
  explicit Evidence(const Signals& signals);

  // The options' features, without a context. `options` hold their weights from the first pass.
  Choice weigh(const History& history, const std::vector<Scored>& options);
  // Among the last options that were weighed.
  bool is_option(const int item) const { return row_of_[item] >= kSpareRows; }

 private:
  // Links to other items are added to spare rows, which saves a branch. There are several, so that
  // those additions do not wait for one another.
  static constexpr int kSpareRows = 16;

  void sum_routes(const History& history);
  void describe(const Scored& option, int place, Choice& choice) const;

  const Signals& signals_;
  std::vector<Scored> options_;
  std::vector<int> row_of_;                         // By item.
  std::vector<std::array<PerView, kRoutes>> sums_;  // The spare rows, then one per option.
};

}  // namespace dppl::hybrid
