#include "ccrm/chain.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "ccrm/exponent.h"

namespace dppl::ccrm {
namespace {

std::vector<double> user_degrees(const Links& links) {
  std::vector<double> degrees(links.lists.count());
  for (int user = 0; user < links.lists.count(); ++user) degrees[user] = links.lists.size(user);
  return degrees;
}

std::vector<double> item_degrees(const Links& links) {
  std::vector<double> degrees(links.n_items);
  for (const int item : links.lists.item) ++degrees[item];
  return degrees;
}

// A new row's level and expected total weight are its degree times these.
struct PerLink {
  double level;
  double weight;
};

// Returns each feature's total weight.
Eigen::VectorXd load(Side& side, const MatrixView& weights, const std::vector<double>& levels,
                     const std::vector<double>& degrees, const PerLink per_link, Rng& rng) {
  Eigen::VectorXd totals = Eigen::VectorXd::Zero(side.rank);
  for (int row = 0; row < side.n_rows; ++row) {
    const bool is_new = levels.empty() || std::isnan(levels[row]);
    const double degree = std::max(degrees[row], 0.5);
    const double level = is_new ? degree * per_link.level : std::max(levels[row], kLeastLevel);
    side.level[row] = level;
    for (int k = 0; k < side.rank; ++k) {
      const double weight = is_new ? degree * per_link.weight * rng.exponential() : weights(k, row);
      side.cell[side.offset(row) + k] = std::max(static_cast<float>(weight / level), kLeastFactor);
      totals[k] += weight;
    }
  }
  return totals;
}

Eigen::Map<const Eigen::MatrixXf, 0, Eigen::OuterStride<>> unpadded(const Side& side,
                                                                    const AlignedFloats& cells) {
  return {cells.data(), side.rank, side.n_rows, Eigen::OuterStride<>(side.stride)};
}

Eigen::MatrixXf weights_of(const Side& side) {
  const Eigen::VectorXf unit = Eigen::VectorXd::Map(side.unit.data(), side.rank).cast<float>();
  const Eigen::VectorXf level = Eigen::VectorXd::Map(side.level.data(), side.n_rows).cast<float>();
  return unit.asDiagonal() * unpadded(side, side.cell) * level.asDiagonal();
}

}  // namespace

Chain::Chain(const Links& links_, const Workshop& workshop_, Parameters parameters_,
             const WeightsView& weights, const Levels& levels, const std::uint64_t seed)
    : links(links_),
      workshop(workshop_),
      parameters(std::move(parameters_)),
      users(links_.lists.count(), count_of(parameters.interest)),
      items(links_.n_items, users.rank),
      rng(seed) {
  // Threads would spend a small sweep waiting for each other.
  if (sweep_cost() < 3e5) workshop.threads = 1;
  outboxes.assign(workshop.threads, Outbox(items.n_blocks()));
  const auto n_links = static_cast<double>(links.lists.item.size());
  const PerLink per_user{parameters.activity_shape * users.n_rows / n_links, 1 / n_links};
  const PerLink per_item{1 / parameters.total_interest(), 1.0 / rank()};
  const Eigen::VectorXd shares =
      load(users, weights.users, levels.users, user_degrees(links), per_user, rng);
  total_rate = load(items, weights.items, levels.items, item_degrees(links), per_item, rng).sum();
  for (int k = 0; k < rank(); ++k) users.unit[k] = 1 / std::max(shares[k], kLeastLevel);
}

Weights Chain::weights() const { return {weights_of(users), weights_of(items)}; }

void Chain::start_mean() {
  for (Side* const side : {&users, &items}) side->expected.assign(side->cell.size(), 0);
}

Weights Chain::finish_mean(const int n_sweeps) {
  Weights mean;
  mean.users = unpadded(users, std::exchange(users.expected, {})).array() + kLeastFactor;
  mean.items = unpadded(items, std::exchange(items.expected, {})) / static_cast<float>(n_sweeps);
  mean.users.array().colwise() /= feature_sizes(mean.users).array();
  return mean;
}

double Chain::sweep_cost() const {
  const double n_counts = std::max(static_cast<double>(links.lists.item.size()), total_rate);
  const double n_rows = users.n_rows + static_cast<double>(items.n_rows);
  return n_counts * (12 + 0.12 * items.stride) + n_rows * (50 + 3 * items.stride) + 6e3 * rank() +
         3e4;
}

Chain random_chain(const Links& links, const Workshop& workshop, const int rank,
                   const std::uint64_t seed) {
  const bool is_compound = workshop.settings.is_compound;
  // Small shapes let the features part ways sooner.
  const double shape = 1 / std::sqrt(rank);
  const std::vector<double> degrees = item_degrees(links);
  // Where the generalised gamma process cuts off, roughly.
  const double large_degree =
      std::inner_product(degrees.begin(), degrees.end(), degrees.begin(), 0.0) /
      static_cast<double>(links.lists.item.size());
  Parameters start;
  if (is_compound) start.user_shape = start.item_shape = std::vector<double>(rank, shape);
  start.user_total.assign(rank, links.lists.count() * shape);
  start.interest.assign(rank, large_degree / (rank * shape));
  start.alpha = links.n_items / Exponent(0, start.item_shape, start.interest).value();
  return {links, workshop, start, view_of({}), {}, seed};
}

}  // namespace dppl::ccrm
