#include "hybrid/evidence.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace dppl::hybrid {
namespace {

using Row = std::array<PerView, kRoutes>;

// These bring the features to similar spreads, so that one prior suits all their weights.
constexpr float kLatenessScale = 3;
constexpr float kRidgeScale = 2;
constexpr float kSquareScale = 0.25;
constexpr float kLeastLift = 0.1F;

DPPL_KERNEL void add_latent(Row* const rows, const FloatTable latent,
                            const std::vector<Entry>* const entries,
                            const std::vector<Scored>* const options) {
  const int width = latent.width();
  std::vector<float> taste(width);
  for (int view = 0; view < kViews; ++view) {
    std::fill(taste.begin(), taste.end(), 0);
    for (const Entry& entry : *entries) {
      add_scaled(taste.data(), latent[entry.item], entry.weight[view], width);
    }
    for (int k = 0; k < count_of(*options); ++k) {
      rows[k][kLatent][view] += dot(taste.data(), latent[(*options)[k].item], width);
    }
  }
}

// The ridge's scale depends on the penalty and on the history, so only its shape is kept.
void compress(float* const scores, const int n) {
  const float squares = std::inner_product(scores, scores + n, scores, 1e-30F);
  const float scale = std::sqrt(static_cast<float>(n) / squares);
  for (int k = 0; k < n; ++k) {
    scores[k] = std::copysign(std::log(1 + std::abs(scale * scores[k])), scores[k]) * kRidgeScale;
  }
}

}  // namespace

Evidence::Evidence(const Signals& signals) : signals_(signals), row_of_(signals.n_items) {
  for (int item = 0; item < signals.n_items; ++item) row_of_[item] = item % kSpareRows;
}

void Evidence::read(const History& history, std::vector<Scored> options) {
  for (const Scored& option : options_) row_of_[option.item] = option.item % kSpareRows;
  options_ = std::move(options);
  for (int k = 0; k < count_of(options_); ++k) row_of_[options_[k].item] = kSpareRows + k;
  sums_.assign(kSpareRows + options_.size(), {});
  add(sums_, history.entries);
}

void Evidence::add(Sums& sums, const std::vector<Entry>& entries) const {
  const FloatTable ridge = signals_.ridge;
  std::vector<int> in_ridge;
  for (const Scored& option : options_) {
    if (option.item < ridge.n_columns) in_ridge.push_back(option.item);
  }
  for (const Entry& entry : entries) {
    const PerView weight = entry.weight;
    if (entry.item < ridge.n_columns) {
      const float* const row = ridge[entry.item];
      for (const int item : in_ridge) sums[row_of_[item]][kRidge] += weight * row[item];
    }
    // Squares, because one strong link says more than many weak ones.
    for (const Route route : {kTogether, kAfter}) {
      for (const Link link : signals_.links[route - kTogether][entry.item]) {
        sums[row_of_[link.item]][route] += weight * (link.rate * link.rate);
      }
    }
  }
  run_vectorised<add_latent>(sums.data() + kSpareRows, signals_.latent, &entries, &options_);
}

Choice Evidence::features_without(const Entry& entry) const {
  Sums sums = sums_;
  add(sums, {{entry.item, -entry.weight}});
  return features_of(sums);
}

Choice Evidence::features_of(const Sums& sums) const {
  const int n = count_of(options_);
  Choice choice(n, kFeatures);
  for (int k = 0; k < n; ++k) {
    const int item = options_[k].item;
    const auto share = static_cast<float>(signals_.share[item]);
    choice[kFirstPass][k] = std::log(static_cast<float>(options_[k].score));
    choice[kPopularity][k] = std::log(share);
    choice[kLateness][k] = kLatenessScale * static_cast<float>(signals_.lateness[item]);
    choice[kBeyondRidge][k] = static_cast<float>(item >= signals_.ridge.n_columns);
    const Row& row = sums[kSpareRows + k];
    const float chance_rate = (share + 1 / static_cast<float>(signals_.n_items)) / 2;
    for (int view = 0; view < kViews; ++view) {
      choice[feature_of(kRidge, view)][k] = row[kRidge][view];
      for (const Route route : {kTogether, kAfter}) {
        const float rate = std::sqrt(std::max(row[route][view], 0.0F));
        choice[feature_of(route, view)][k] = std::log(1 + rate / chance_rate);
      }
      choice[feature_of(kLatent, view)][k] =
          std::log(kLeastLift + std::max(row[kLatent][view], 0.0F));
    }
  }
  for (int view = 0; view < kViews; ++view) compress(choice[feature_of(kRidge, view)], n);
  for (int feature = 0; feature < kPlainFeatures; ++feature) {
    float* const values = choice[feature];
    const float mean = std::accumulate(values, values + n, 0.0F) / static_cast<float>(n);
    for (int k = 0; k < n; ++k) {
      values[k] -= mean;
      choice[kPlainFeatures + feature][k] = values[k] * values[k] * kSquareScale;
    }
  }
  return choice;
}

}  // namespace dppl::hybrid
