#include "ccrm/posterior/feature_summaries.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/lists.h"
#include "common/top_n.h"

namespace dppl::ccrm {
namespace {

// Items' shares of the reference's features.
class Shares {
 public:
  explicit Shares(const MatchedDraws& matched) : matched_(matched) {
    for (const WeightsView& draw : matched.draws) {
      sizes_.push_back(feature_sizes(draw.items));
      total_ += sizes_.back().sum();
    }
  }

  // Over the draws that have the feature.
  double mean(const int feature, const int item) const {
    double sum = 0;
    int n = 0;
    for (int draw = 0; draw < count_of(sizes_); ++draw) {
      const int own = matched_.matches[draw][feature];
      if (own < 0) continue;
      sum += matched_.draws[draw].items(own, item) / sizes_[draw][own];
      ++n;
    }
    return sum / std::max(n, 1);
  }

  double overall(const int item) const {
    double sum = 0;
    for (const WeightsView& draw : matched_.draws) sum += draw.items.col(item).sum();
    return sum / total_;
  }

 private:
  const MatchedDraws& matched_;
  std::vector<Eigen::VectorXf> sizes_;
  double total_ = 0;
};

}  // namespace

Eigen::MatrixXf feature_affinities(const MatrixView& reference, const MatrixView& items) {
  constexpr Eigen::Index kBlock = 4096;
  Eigen::MatrixXf affinity = Eigen::MatrixXf::Zero(reference.rows(), items.rows());
  for (Eigen::Index first = 0; first < items.cols(); first += kBlock) {
    const Eigen::Index n = std::min(kBlock, items.cols() - first);
    affinity += reference.middleCols(first, n).cwiseSqrt() *
                items.middleCols(first, n).cwiseSqrt().transpose();
  }
  affinity.array().colwise() /= feature_sizes(reference).array().sqrt();
  affinity.array().rowwise() /= feature_sizes(items).array().sqrt().transpose();
  return affinity;
}

Match match_features(const MatrixView& reference, const MatrixView& items) {
  const Eigen::MatrixXf affinity = feature_affinities(reference, items);
  Match match(reference.rows());
  for (int feature = 0; feature < count_of(match); ++feature) {
    int own = 0;
    const float closest = affinity.row(feature).maxCoeff(&own);
    match[feature] = closest >= affinity.col(own).maxCoeff() ? own : -1;
  }
  return match;
}

std::vector<FeatureItem> feature_items(const MatchedDraws& estimates, const int n,
                                       const bool by_distinction, const Job& job) {
  const Shares estimated(estimates);
  const int n_features = count_of(estimates.matches.front());
  std::vector<TopN> best(n_features, TopN(n));
  for (int item = 0; item < estimates.draws.front().items.cols(); ++item) {
    job.checkpoint();
    const double overall = estimated.overall(item);
    for (int feature = 0; feature < n_features; ++feature) {
      const double weight = estimated.mean(feature, item) + std::numeric_limits<double>::min();
      best[feature].offer({item, by_distinction ? weight * std::log(weight / overall) : weight});
    }
  }
  std::vector<FeatureItem> rows;
  for (int feature = 0; feature < n_features; ++feature) {
    job.checkpoint();
    for (const Scored& chosen : std::move(best[feature]).sorted()) {
      const double weight = estimated.mean(feature, chosen.item);
      rows.push_back({feature, chosen.item, weight, weight / estimated.overall(chosen.item)});
    }
  }
  return rows;
}

}  // namespace dppl::ccrm
