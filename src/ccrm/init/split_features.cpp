#include "ccrm/init/split_features.h"

#include <cmath>

#include "ccrm/init/link_sums.h"
#include "ccrm/options.h"

namespace dppl::ccrm {
namespace {

// One side's rows, each with a position on every feature's axis. The matrices are padded.
struct Axes {
  const Lists& links;
  Eigen::MatrixXf counts;
  Eigen::MatrixXf weights;
  Eigen::MatrixXf position;

  // To mean 0 and variance 1, over each feature's counts.
  void standardise() {
    const Eigen::ArrayXf size = feature_sizes(counts);
    const Eigen::VectorXf mean = feature_sizes(counts.cwiseProduct(position)).array() / size;
    position.colwise() -= mean;
    const Eigen::ArrayXf squares = feature_sizes(counts.cwiseProduct(position.cwiseAbs2()));
    position.array().colwise() *= (size / squares).sqrt().eval();
  }

  // A step of the power method: each row moves to the mean position of its counts' partners. Rows
  // with few counts stay near 0, or else they would decide the axis.
  void follow(const Axes& other, const ExecutionContext& context) {
    const Eigen::MatrixXf terms = other.weights.cwiseProduct(other.position);
    const auto make = [&] { return LinkSums(counts.rows()); };
    context.for_each(links.count(), make, [&](const int row, LinkSums& sums) {
      sums.add_up(links[row], weights.col(row), other.weights, terms);
      position.col(row) = weights.col(row).array() * sums.values /
                          (counts.col(row).array() + options::kAxisDamping);
    });
    standardise();
  }

  Eigen::MatrixXf halves(const int rank) const {
    const Eigen::ArrayXXf lean = position.topRows(rank).array().tanh();
    Eigen::MatrixXf result(2 * rank, counts.cols());
    result.topRows(rank) = counts.topRows(rank).array() * (1 + lean) / 2;
    result.bottomRows(rank) = counts.topRows(rank).array() * (1 - lean) / 2;
    return result;
  }
};

}  // namespace

Counts split_features(const Counts& counts, const Graph& graph, const int n_iterations,
                      const ExecutionContext& context) {
  const Weights weights = weights_from(counts);
  Axes users{graph.users.links, padded(counts.users), padded(weights.users), padded(counts.users)};
  Axes items{graph.items.links, padded(counts.items), padded(weights.items), {}};
  // The first axis sets a feature's large items against its small ones. The sine only breaks ties.
  const auto n_items = items.counts.cols();
  const Eigen::RowVectorXf numbers =
      Eigen::RowVectorXf::LinSpaced(n_items, 1, static_cast<float>(n_items));
  const Eigen::RowVectorXf jitter = 1e-3F * numbers.array().sin();
  items.position = items.counts.cwiseSqrt().rowwise() + jitter;
  items.standardise();
  for (int i = 0; i < n_iterations; ++i) {
    users.follow(items, context);
    items.follow(users, context);
  }
  return {users.halves(counts.rank()), items.halves(counts.rank()), counts.prior_scale};
}

}  // namespace dppl::ccrm
