#include "hybrid/ranking/features.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

using Row = std::array<PerView, kSignals>;

DPPL_KERNEL void add_latent(Row* const rows, const FloatTable latent,
                            const std::vector<Entry>* const entries,
                            const std::vector<Scored>* const alternatives) {
  const int width = latent.width();
  std::vector<float> profile(width);
  for (int view = 0; view < kViews; ++view) {
    std::fill(profile.begin(), profile.end(), 0);
    for (const Entry& entry : *entries) {
      add_scaled(profile.data(), latent[entry.item], entry.weight[view], width);
    }
    for (int k = 0; k < count_of(*alternatives); ++k) {
      rows[k][kLatent][view] += dot(profile.data(), latent[(*alternatives)[k].item], width);
    }
  }
}

// The ridge's scale depends on the penalty and on the history, so its scores are standardised. The
// signed logarithm then damps outliers.
void standardise(float* const scores, const int n) {
  const float squares = std::inner_product(scores, scores + n, scores, 1e-30F);
  const float scale = std::sqrt(static_cast<float>(n) / squares);
  for (int k = 0; k < n; ++k) {
    scores[k] =
        std::copysign(std::log(1 + std::abs(scale * scores[k])), scores[k]) * options::kRidgeScale;
  }
}

// Centres a feature on its mean over the shortlist, and sets its square.
void centre_and_square(Choice& choice, const int feature) {
  const int n = choice.n_alternatives;
  float* const values = choice[feature];
  const float mean = std::accumulate(values, values + n, 0.0F) / static_cast<float>(n);
  for (int k = 0; k < n; ++k) {
    values[k] -= mean;
    choice[kPlainFeatures + feature][k] = options::kSquareScale * values[k] * values[k];
  }
}

}  // namespace

std::array<FeatureName, kFeatures> feature_names() {
  std::array<FeatureName, kFeatures> names{};
  const auto name = [&](const int feature, const char* const signal, const char* const view) {
    names[feature] = {signal, view, 1};
    names[kPlainFeatures + feature] = {signal, view, 2};
  };
  name(kRetrievalScore, "first_pass", nullptr);
  name(kPopularity, "popularity", nullptr);
  name(kLateness, "lateness", nullptr);
  name(kBeyondRidge, "beyond_ridge", nullptr);
  const auto name_views = [&](const Signal signal, const char* const text) {
    name(feature_of(signal, kWhole), text, "whole");
    name(feature_of(signal, kRecent), text, "recent");
    name(feature_of(signal, kLast), text, "last");
  };
  name_views(kRidge, "ridge");
  name_views(kTogether, "together");
  name_views(kAfter, "after");
  name_views(kLatent, "latent");
  return names;
}

FeatureBuilder::FeatureBuilder(const Signals& signals)
    : signals_(signals), row_of_(signals.n_items) {
  for (int item = 0; item < signals.n_items; ++item) row_of_[item] = item % kSpareRows;
}

Choice FeatureBuilder::build(const History& history, const std::vector<Scored>& alternatives) {
  const int n = count_of(alternatives);
  for (const Scored& alternative : alternatives_)
    row_of_[alternative.item] = alternative.item % kSpareRows;
  alternatives_ = alternatives;
  for (int k = 0; k < n; ++k) row_of_[alternatives[k].item] = kSpareRows + k;
  sum_signals(history);

  Choice choice(n, kFeatures);
  for (int k = 0; k < n; ++k) set_features(alternatives[k], k, choice);
  for (int view = 0; view < kViews; ++view) standardise(choice[feature_of(kRidge, view)], n);
  for (int feature = 0; feature < kPlainFeatures; ++feature) centre_and_square(choice, feature);
  return choice;
}

void FeatureBuilder::sum_signals(const History& history) {
  sums_.assign(kSpareRows + alternatives_.size(), {});
  const FloatTable ridge = signals_.ridge;
  std::vector<int> in_ridge;
  for (const Scored& alternative : alternatives_) {
    if (alternative.item < ridge.n_columns) in_ridge.push_back(alternative.item);
  }
  for (const Entry& entry : history.entries) {
    const PerView weight = entry.weight;
    if (entry.item < ridge.n_columns) {
      const float* const row = ridge[entry.item];
      for (const int item : in_ridge) sums_[row_of_[item]][kRidge] += weight * row[item];
    }
    // Squares, because one strong neighbour says more than many weak ones.
    for (const Signal signal : {kTogether, kAfter}) {
      for (const Neighbour neighbour : signals_.neighbours[signal - kTogether][entry.item]) {
        sums_[row_of_[neighbour.item]][signal] += weight * (neighbour.rate * neighbour.rate);
      }
    }
  }
  run_vectorised<add_latent>(sums_.data() + kSpareRows, signals_.latent, &history.entries,
                             &alternatives_);
}

void FeatureBuilder::set_features(const Scored& alternative, const int position,
                                  Choice& choice) const {
  const auto share = static_cast<float>(signals_.share[alternative.item]);
  choice[kRetrievalScore][position] = std::log(static_cast<float>(alternative.score));
  choice[kPopularity][position] = std::log(share);
  choice[kLateness][position] =
      options::kLatenessScale * static_cast<float>(signals_.lateness[alternative.item]);
  choice[kBeyondRidge][position] = static_cast<float>(alternative.item >= signals_.ridge.n_columns);
  const Row& sums = sums_[kSpareRows + position];
  const float baseline_rate = (share + 1 / static_cast<float>(signals_.n_items)) / 2;
  for (int view = 0; view < kViews; ++view) {
    choice[feature_of(kRidge, view)][position] = sums[kRidge][view];
    for (const Signal signal : {kTogether, kAfter}) {
      const float lift = std::sqrt(sums[signal][view]) / baseline_rate;
      choice[feature_of(signal, view)][position] = std::log(1 + lift);
    }
    choice[feature_of(kLatent, view)][position] =
        std::log(options::kLatentLiftOffset + sums[kLatent][view]);
  }
}

}  // namespace dppl::hybrid
