#include "ccrm/init/expected_counts.h"

#include <algorithm>
#include <cmath>

#include "ccrm/init/link_sums.h"
#include "ccrm/options.h"
#include "common/simd/vector_math.h"

namespace dppl::ccrm {
namespace {

// Features by groups.
Eigen::MatrixXf group_totals(const Eigen::MatrixXf& weights, const std::vector<int>& group) {
  Eigen::MatrixXd totals = Eigen::MatrixXd::Zero(weights.rows(), options::kFolds);
  for (int row = 0; row < count_of(group); ++row) {
    totals.col(group[row]) += weights.col(row).cast<double>();
  }
  return totals.cast<float>();
}

Eigen::MatrixXf shrunk(const Eigen::MatrixXf& counts, const float prior_count) {
  const Eigen::VectorXf size = feature_sizes(counts);
  const Eigen::RowVectorXf total = counts.colwise().sum();
  const Eigen::RowVectorXf kept = total.array() / (total.array() + prior_count);
  return (counts.colwise() + (size * (prior_count / size.sum())).eval()) * kept.asDiagonal();
}

// One side's counts, and the weights by which it shares out a link. Both are padded.
struct SideEstimate {
  const Rows& rows;
  Eigen::MatrixXf counts;
  Eigen::MatrixXf weights;
};

// Returns the sum of log(exp(rate) - 1) over the links.
double update(SideEstimate& side, const SideEstimate& other, const float prior_count,
              const ExecutionContext& context) {
  const Eigen::ArrayXf size = feature_sizes(other.counts);
  const Eigen::ArrayXf inverse_size = size.max(1e-3F).inverse();
  const Eigen::ArrayXf prior = size * (prior_count / size.sum());
  const Eigen::MatrixXf hidden = group_totals(other.counts, other.rows.group);
  Eigen::ArrayXd log_odds(side.counts.cols());
  struct Scratch {
    LinkSums sums;
    Eigen::VectorXf own;
  };
  const auto make = [&] { return Scratch{LinkSums(size.size()), {}}; };
  context.for_each(side.rows.links.count(), make, [&](const int row, Scratch& scratch) {
    auto& [sums, own] = scratch;
    own = side.weights.col(row).array() * inverse_size;
    sums.add_up(side.rows.links[row], own, other.weights, other.weights);
    log_odds[row] = sums.log_odds;
    // The pairs that are held out add what they are expected to.
    if (!side.rows.group.empty()) sums.values += hidden.col(side.rows.group[row]).array();
    auto counts = side.counts.col(row).array();
    counts = own.array() * sums.values;
    const float total = counts.sum();
    // What one link adds to a count, averaged over the links that make up that count.
    const auto one_link = own.array() * sums.squares / (sums.values + 1e-20F);
    side.weights.col(row) =
        ((counts - one_link).max(0) + prior) * (total / (std::max(total - 1, 0.0F) + prior_count));
  });
  return log_odds.sum();
}

}  // namespace

Counts degree_counts(const Graph& graph) {
  const auto degrees = [](const Lists& lists) {
    Eigen::MatrixXf result(1, lists.count());
    for (int row = 0; row < lists.count(); ++row) result(row) = static_cast<float>(lists.size(row));
    return result;
  };
  return {degrees(graph.users.links), degrees(graph.items.links), options::kFirstPriorScale};
}

Eigen::MatrixXf padded(const Eigen::MatrixXf& matrix) {
  const int stride = round_up(static_cast<int>(matrix.rows()));
  Eigen::MatrixXf result = Eigen::MatrixXf::Zero(stride, matrix.cols());
  result.topRows(matrix.rows()) = matrix;
  return result;
}

Weights weights_from(const Counts& counts, const float shrinkage) {
  const float prior_count = shrinkage * counts.prior_count();
  Weights weights{shrunk(counts.users, prior_count), shrunk(counts.items, prior_count)};
  weights.users.array().colwise() /= feature_sizes(weights.users).array();
  return weights;
}

double refine(Counts& counts, const Graph& graph, const int n_iterations,
              const ExecutionContext& context) {
  const int rank = counts.rank();
  const float prior_count = counts.prior_count();
  SideEstimate users{graph.users, padded(counts.users), padded(shrunk(counts.users, prior_count))};
  SideEstimate items{graph.items, padded(counts.items), padded(shrunk(counts.items, prior_count))};
  double log_odds = 0;
  for (int i = 0; i < n_iterations; ++i) {
    update(users, items, prior_count, context);
    log_odds = update(items, users, prior_count, context);
  }
  counts = {users.counts.topRows(rank), items.counts.topRows(rank), counts.prior_scale};
  return log_odds - feature_sizes(counts.items).cast<double>().sum();
}

Eigen::ArrayXd held_out_scores(const Weights& weights, const Graph& graph) {
  const Eigen::MatrixXf items = padded(weights.items);
  const Eigen::MatrixXf users = padded(weights.users);
  const Eigen::MatrixXf hidden = group_totals(items, graph.items.group);
  LinkSums sums(items.rows());
  Eigen::ArrayXd scores(users.cols());
  for (int user = 0; user < users.cols(); ++user) {
    sums.add_up(graph.held_out[user], users.col(user), items, items);
    scores[user] = sums.log_odds - users.col(user).dot(hidden.col(graph.users.group[user]));
  }
  return scores;
}

}  // namespace dppl::ccrm
