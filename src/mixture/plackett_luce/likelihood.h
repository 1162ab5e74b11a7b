#pragma once

#include <cstddef>
#include <vector>

#include "common/huge_page_vector.h"
#include "common/lists.h"
#include "common/random/rng.h"
#include "mixture/plackett_luce/model.h"

// The probability of a list, prod_k w_k / (mass remaining at stage k): under one component, as a
// ratio between two, and under many at once. Remaining masses are summed from the list's end, so
// that nothing cancels.
namespace dppl::mixture {

// The total minus a list's weights is trusted while the list's last stage has this much mass.
constexpr double kTrustedMass = 1e-8;

// One list's weights in one component.
class ListWeights {
 public:
  // Takes weight_of(k) for each entry, from the last to the first, and returns the weights' sum.
  template <typename WeightOf>
  double set(const PlackettLuce& model, const List list, const WeightOf& weight_of) {
    prepare(model, list);
    double* const weights = weight_.data();
    double* const listed_from = listed_from_.data();
    double listed = 0;
    int k = list.size - 1;
    // In pairs, so that each addition to the running sum has half as many to wait for.
    for (; k > 0; k -= 2) {
      const double later = weight_of(k);
      const double earlier = weight_of(k - 1);
      weights[k] = later;
      weights[k - 1] = earlier;
      listed_from[k] = listed + later;
      listed_from[k - 1] = listed += later + earlier;
    }
    if (k == 0) listed_from[0] = listed += weights[0] = weight_of(0);
    return listed;
  }

  // Follows set(): the mass of the unlisted items, which subsets ignore.
  void set_rest(const double rest) { rest_ = subsets_ ? 0 : rest; }

  double weight(const int k) const { return weight_[k]; }

  int size() const { return size_; }
  int n_stages() const { return stages_; }
  double remaining(const int k) const { return listed_from_[k] + rest_; }

  // The sum, over the stages, of log(remaining mass).
  double log_denominator() const;

  // Divides a value per stage by the stage's remaining mass.
  void divide_by_remaining(double* values) const;

 private:
  void prepare(const PlackettLuce& model, List list);

  int size_ = 0;
  int stages_ = 0;
  bool subsets_ = false;
  std::vector<double> weight_;
  std::vector<double> listed_from_;  // The sum of the weights from each entry on.
  double rest_ = 0;
};

using WeightPair = double __attribute__((vector_size(16)));

// The log probability of the chosen items in the second of two components, less that in the first.
// `left` is their mass after the last choice. weights_of(item) gives an item's weight in both, for
// the denominators, and ratio_of(item) the ratio of its numerators.
template <typename WeightsOf, typename RatioOf>
double log_likelihood_ratio(const List chosen, WeightPair left, const WeightsOf& weights_of,
                            const RatioOf& ratio_of) {
  LogProduct ratio;
  for (int k = chosen.size - 1; k >= 0; --k) {
    left += weights_of(chosen.item[k]);
    ratio.multiply(ratio_of(chosen.item[k]) * (left[0] / left[1]));
  }
  return ratio.log();
}

// Many components' weights form a table, with a row per item and a column per component. Vector
// instructions run across a block of columns.
constexpr int kColumnBlock = 4;

constexpr int padded_width(const int n_components) {
  return (n_components + kColumnBlock - 1) / kColumnBlock * kColumnBlock;
}

using WeightArray = HugePageVector<double>;

// Rows of `width` weights, none below kMinWeight. `width` is a multiple of kColumnBlock.
struct WeightRows {
  const double* weights;
  int width;

  const double* operator[](const int row) const {
    return weights + static_cast<std::ptrdiff_t>(row) * width;
  }
};

// Makes the first `n_rows` rows copies of `row`, growing `rows` if need be.
void repeat_row(const std::vector<double>& row, int n_rows, WeightArray& rows);

// rest[c] = total[c] minus the listed rows' weights, or 0 if that is negative. Returns the
// smallest.
double subtract_rows(WeightRows rows, List list, const double* total, double* rest);

// The probabilities of the columns, for one list at a time.
class ComponentScores {
 public:
  // Scores column c by prior[c] times the Plackett-Luce probability that the listed rows are chosen
  // in order ahead of the mass rest[c]. Returns the logarithm of the scores' sum.
  double log_prob(WeightRows rows, List list, const double* rest, const double* prior);

  // The same for a whole list, whichever its kind. unlisted_mass() gives the mass outside the list
  // by column, and is called only if that matters.
  template <typename UnlistedMass>
  double log_prob(const PlackettLuce& model, const WeightRows rows, const List list,
                  const UnlistedMass& unlisted_mass, const double* const prior) {
    const double* const left =
        model.mass_left(list, unlisted_mass, [&](const int row) { return rows[row]; });
    return log_prob(rows, {list.item, model.n_stages(list)}, left, prior);
  }

  // The column's part of the sum of all scores.
  double share(const int column) const {
    return (sums_[column] - (column > 0 ? sums_[column - 1] : 0)) / sums_.back();
  }

  // Its part of the sum of the scores up to and including its own.
  double share_of_first(const int column) const {
    return column > 0 && sums_[column] > 0 ? 1 - sums_[column - 1] / sums_[column] : 1;
  }

  // One of the first n columns, in proportion to its score; `fallback` if all of those underflow.
  int draw(const int n, const int fallback, Rng& rng) const {
    return sums_[n - 1] > 0 ? rng.from_running_sums(sums_.data(), n) : fallback;
  }

 private:
  std::vector<double> sums_;
  std::vector<double> exponents_;
};

}  // namespace dppl::mixture
