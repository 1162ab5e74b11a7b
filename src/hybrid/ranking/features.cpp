#include "hybrid/ranking/features.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

DPPL_KERNEL void add_latent(PerSignal* const rows, const FloatTable latent,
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

// Sets the n values to log(value_of(k)), and their padding to 0.
template <typename ValueOf>
void set_logs(float* const values, const int n, const ValueOf& value_of) {
  for (int k = 0; k < n; ++k) values[k] = value_of(k);
  std::fill(values + n, values + round_up(n), 1);
  run_vectorised<take_logs>(values, round_up(n));
}

// The ridge's scale depends on the penalty and on the history, so its scores are standardised. The
// signed logarithm then damps outliers.
template <typename ScoreOf>
void set_standardised(float* const values, const int n, const ScoreOf& score_of) {
  float squares = 1e-30F;
  for (int k = 0; k < n; ++k) squares += score_of(k) * score_of(k);
  const float scale = std::sqrt(static_cast<float>(n) / squares);
  set_logs(values, n, [&](const int k) { return 1 + std::abs(scale * score_of(k)); });
  for (int k = 0; k < n; ++k)
    values[k] = std::copysign(values[k], score_of(k)) * options::kRidgeScale;
}

}  // namespace

FeatureName name_of_feature(const int feature) {
  constexpr std::array<FeatureName, kItemFeatures> kItemNames{{{"first_pass", nullptr},
                                                               {"popularity", nullptr},
                                                               {"lateness", nullptr},
                                                               {"beyond_ridge", nullptr},
                                                               {"sequence", nullptr},
                                                               {"age", nullptr},
                                                               {"sales", "short"},
                                                               {"sales", "medium"},
                                                               {"sales", "long"}}};
  constexpr std::array<const char*, kSignals> kSignalNames{"ridge", "together", "after",
                                                           "next",  "latent",   "two_steps"};
  constexpr std::array<const char*, kViews> kViewNames{"whole", "recent", "last", "latest"};
  if (feature < kItemFeatures) return kItemNames[feature];
  const int place = feature - kItemFeatures;
  return {kSignalNames[place / kViews], kViewNames[place % kViews]};
}

std::vector<int> useful_features(const Signals& signals, const bool has_order,
                                 const bool is_for_reorders) {
  std::vector<int> features;
  const auto add = [&](const int feature, const bool is_useful) {
    if (is_useful) features.push_back(feature);
  };
  const bool is_new = !is_for_reorders;
  const int n_dense = signals.ridge.n_columns;
  add(kRetrievalScore, is_new);
  add(kPopularity, true);
  add(kLateness, std::any_of(signals.lateness, signals.lateness + signals.n_items,
                             [](const double value) { return std::abs(value) > 1e-9; }));
  add(kBeyondRidge, n_dense > 0 && n_dense < signals.by_share.size);
  add(kSequence, is_new && signals.sequence.layout.n_tokens > 0);
  for (int feature = kAge; feature < kItemFeatures; ++feature) add(feature, signals.n_dates > 0);
  const std::array<bool, kSignals> is_fitted{
      n_dense > 0,
      signals.neighbours[0].size > 0,
      signals.neighbours[1].size > 0,
      is_new && signals.neighbours[2].size > 0,
      is_new && signals.latent.n_columns > 0,
      is_new && signals.neighbours[0].size > 0 && signals.neighbours[2].size > 0};
  for (int signal = 0; signal < kSignals; ++signal) {
    add(feature_of(signal, kWhole), is_fitted[signal] && signal != kNext && is_new);
    add(feature_of(signal, kRecent), is_fitted[signal] && signal != kNext && has_order && is_new);
    add(feature_of(signal, kLast), is_fitted[signal] && has_order);
    add(feature_of(signal, kLatest), is_fitted[signal] && is_fitted[kNext]);
  }
  return features;
}

FeatureBuilder::FeatureBuilder(const Signals& signals, const Retriever& retriever)
    : signals_(signals), retriever_(retriever), row_of_(round_up(signals.n_items, kSpareRows)) {
  for (auto row = row_of_.begin(); row != row_of_.end(); row += kSpareRows) {
    std::iota(row, row + kSpareRows, 0);
  }
}

void FeatureBuilder::fill(Choice& choice, const std::vector<int>& features, const History& history,
                          const std::vector<Scored>& alternatives) {
  PerSignal is_needed{};
  for (const int feature : features) {
    const int place = feature - kItemFeatures;
    if (place >= 0) is_needed[place / kViews][place % kViews] = 1;
  }
  sum_signals(history, alternatives, is_needed);
  shares_.clear();
  for (const Scored& one : alternatives) shares_.push_back(signals_.positive_share(one.item));
  const int first = choice.n_features - count_of(features);
  for (int k = 0; k < count_of(features); ++k) {
    set_feature(choice[first + k], features[k], history.date, alternatives);
  }
}

void FeatureBuilder::sum_ridge(const History& history, const std::vector<Scored>& alternatives,
                               const bool needs_whole) {
  const FloatTable ridge = signals_.ridge;
  std::vector<int> in_ridge;
  for (const Scored& one : alternatives) {
    if (one.item < ridge.n_columns) in_ridge.push_back(one.item);
  }
  for (const Entry& entry : history.entries) {
    const PerView weight = entry.weight;
    if (entry.item >= ridge.n_columns || weight[kLast] == 0) continue;
    const float* const row = ridge[entry.item];
    for (const int item : in_ridge) sums_[row_of_[item]][kRidge] += weight * row[item];
  }
  if (!needs_whole) return;
  // The retriever has already summed the whole history.
  for (const int item : in_ridge) {
    for (const View view : {kWhole, kRecent}) {
      sums_[row_of_[item]][kRidge][static_cast<int>(view)] = retriever_.ridge_score(view, item);
    }
  }
}

void FeatureBuilder::sum_second_steps(const std::vector<Scored>& alternatives) {
  PerView total = PerView{} + 1e-20F;
  for (const PerSignal& sums : sums_) total += sums[kTogether];
  for (int k = 0; k < count_of(alternatives); ++k) {
    const PerView weight = sums_[kSpareRows + k][kTogether] / total;
    for (const Neighbour neighbour : signals_.neighbours[0][alternatives[k].item]) {
      sums_[row_of_[neighbour.item]][kTwoSteps] += weight * (neighbour.rate * neighbour.rate);
    }
  }
}

void FeatureBuilder::sum_signals(const History& history, const std::vector<Scored>& alternatives,
                                 const PerSignal& is_needed) {
  sums_.assign(kSpareRows + alternatives.size(), {});
  for (int k = 0; k < count_of(alternatives); ++k) {
    row_of_[alternatives[k].item] = static_cast<std::uint16_t>(kSpareRows + k);
  }
  sum_ridge(history, alternatives, is_needed[kRidge][kWhole] > 0);
  for (const Signal signal : {kTogether, kAfter, kNext}) {
    for (const Entry& entry : history.entries) {
      const PerView weight = entry.weight * is_needed[signal];
      if (weight[kWhole] + weight[kRecent] + weight[kLast] == 0) continue;
      // Squares, because one strong neighbour says more than many weak ones.
      for (const Neighbour neighbour : signals_.neighbours[signal - kTogether][entry.item]) {
        sums_[row_of_[neighbour.item]][signal] += weight * (neighbour.rate * neighbour.rate);
      }
    }
  }
  if (is_needed[kTwoSteps][kWhole] > 0) sum_second_steps(alternatives);
  if (is_needed[kLatent][kWhole] > 0) {
    run_vectorised<add_latent>(sums_.data() + kSpareRows, signals_.latent, &history.entries,
                               &alternatives);
  }
  for (const Scored& one : alternatives) {
    row_of_[one.item] = static_cast<std::uint16_t>(one.item % kSpareRows);
  }
}

void FeatureBuilder::set_feature(float* const values, const int feature, const int date,
                                 const std::vector<Scored>& alternatives) const {
  const int n = count_of(alternatives);
  const auto item = [&](const int k) { return alternatives[k].item; };
  const int signal = (feature - kItemFeatures) / kViews;
  const int view = (feature - kItemFeatures) % kViews;
  const auto sum = [&](const int k) { return sums_[kSpareRows + k][signal][view]; };
  if (feature == kRetrievalScore) {
    set_logs(values, n, [&](const int k) { return static_cast<float>(alternatives[k].score); });
  } else if (feature == kPopularity) {
    set_logs(values, n, [&](const int k) { return shares_[k]; });
  } else if (feature == kLateness) {
    for (int k = 0; k < n; ++k) {
      values[k] = options::kLatenessScale * static_cast<float>(signals_.lateness[item(k)]);
    }
  } else if (feature == kBeyondRidge) {
    for (int k = 0; k < n; ++k) values[k] = static_cast<float>(item(k) >= signals_.ridge.n_columns);
  } else if (feature == kSequence) {
    // An item that the model does not cover is as likely as it is popular.
    set_logs(values, n, [&](const int k) {
      const float mass = retriever_.mass(kSequenceModel, item(k));
      return mass > 0 ? mass + options::kSequenceOffset * shares_[k] : shares_[k];
    });
  } else if (feature == kAge) {
    set_logs(values, n, [&](const int k) {
      return 1 + std::min(signals_.sales_on(date, item(k)).age, options::kMaxAge);
    });
  } else if (feature < kItemFeatures) {
    set_logs(values, n,
             [&](const int k) { return signals_.sales_on(date, item(k)).share[feature - kSales]; });
  } else if (signal == kRidge) {
    set_standardised(values, n, sum);
  } else if (signal == kLatent) {
    set_logs(values, n, [&](const int k) { return options::kLatentLiftOffset + sum(k); });
  } else {
    const float even_share = 1 / static_cast<float>(signals_.by_share.size);
    set_logs(values, n,
             [&](const int k) { return 1 + std::sqrt(sum(k)) / ((shares_[k] + even_share) / 2); });
  }
}

}  // namespace dppl::hybrid
