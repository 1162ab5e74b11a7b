#include "hybrid/ranking/choice.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/ndcg.h"
#include "common/top_n.h"
#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

DPPL_KERNEL void set_squares(float* const squares, const float* const values,
                             const std::ptrdiff_t n) {
  for (std::ptrdiff_t k = 0; k < n; k += kFloatLanes) {
    floats_at(squares + k) = options::kSquareScale * floats_at(values + k) * floats_at(values + k);
  }
}

}  // namespace

void Choice::centre() {
  const auto n = static_cast<float>(std::max(n_alternatives, 1));
  for (int feature = 0; feature < n_features; ++feature) {
    float* const first = (*this)[feature];
    const float mean = std::accumulate(first, first + n_alternatives, 0.0F) / n;
    for (int k = 0; k < n_alternatives; ++k) first[k] -= mean;
    context.push_back(mean);
  }
}

Choice Choice::with_squares() const {
  Choice longer(n_alternatives, 2 * n_features);
  const std::ptrdiff_t n = std::ptrdiff_t{n_features} * width();
  std::copy_n(values.begin(), n, longer.values.begin());
  run_vectorised<set_squares>(longer[n_features], values.data(), n);
  longer.covariates = covariates;
  longer.counts = counts;
  longer.fold = fold;
  return longer;
}

std::vector<double> log_probabilities(const Choice& choice, const std::vector<float>& scores) {
  if (choice.n_alternatives == 0) return {};
  std::vector<double> result(scores.begin(), scores.begin() + choice.n_alternatives);
  const double highest = *std::max_element(result.begin(), result.end());
  double total = 0;
  for (const double score : result) total += std::exp(static_cast<float>(score - highest));
  const double log_total = highest + std::log(total);
  for (double& score : result) score -= log_total;
  return result;
}

double log_likelihood(const Choice& choice, const std::vector<double>& log_probability) {
  return std::inner_product(log_probability.begin(), log_probability.end(), choice.counts.begin(),
                            0.0);
}

double choice_ndcg(const Choice& choice, const std::vector<float>& scores, const int n,
                   const int n_possible) {
  TopN top(n);
  for (int k = 0; k < choice.n_alternatives; ++k) {
    if (!top.is_full() || scores[k] > top.lowest()) top.offer({k, scores[k]});
  }
  const std::vector<Scored> best = std::move(top).sorted();
  Ndcg ndcg(n_possible);
  for (int position = 0; position < count_of(best); ++position) {
    if (choice.counts[best[position].item] > 0) ndcg.add_hit(position);
  }
  return ndcg.value();
}

}  // namespace dppl::hybrid
