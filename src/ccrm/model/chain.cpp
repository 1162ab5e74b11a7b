#include "ccrm/model/chain.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "ccrm/options.h"

namespace dppl::ccrm {
namespace {

// Below this cost, threads would spend a sweep waiting for each other.
constexpr double kMinParallelCost = 3e6;

// A new row's base weight and expected total weight are its degree times these.
struct PerLink {
  double base;
  double weight;
};

// Returns each feature's total weight.
Eigen::VectorXd load(Side& side, const MatrixView& weights, const std::vector<double>& bases,
                     const std::vector<int>& degrees, const PerLink per_link, Rng& rng) {
  Eigen::VectorXd totals = Eigen::VectorXd::Zero(side.rank);
  for (int row = 0; row < side.n_rows; ++row) {
    const bool is_new = !bases.empty() && std::isnan(bases[row]);
    const double degree = std::max<double>(degrees[row], options::kMinStartDegree);
    const double base =
        is_new || bases.empty() ? degree * per_link.base : std::max(bases[row], options::kMinBase);
    side.base[row] = base;
    for (int k = 0; k < side.rank; ++k) {
      const double weight = is_new ? degree * per_link.weight * rng.exponential() : weights(k, row);
      side.cell[side.offset(row) + k] =
          std::max(static_cast<float>(weight / base), options::kMinFactor);
      totals[k] += weight;
    }
  }
  return totals;
}

Eigen::MatrixXf weights_of(const Side& side) {
  const Eigen::VectorXf feature_scale =
      Eigen::VectorXd::Map(side.feature_scale.data(), side.rank).cast<float>();
  const Eigen::VectorXf base = Eigen::VectorXd::Map(side.base.data(), side.n_rows).cast<float>();
  return feature_scale.asDiagonal() * side.unpadded(side.cell) * base.asDiagonal();
}

}  // namespace

Chain::Chain(const Links& links_, const Settings& settings_, const ExecutionContext& context_,
             Parameters parameters_, const WeightsView& weights, const BaseWeights& bases,
             const std::uint64_t seed)
    : links(links_),
      settings(settings_),
      context(context_),
      parameters(std::move(parameters_)),
      users(links_.lists.count(), count_of(parameters.interest)),
      items(links_.n_items, users.rank),
      rng(seed) {
  if (gibbs_cost() < kMinParallelCost) context.threads = 1;
  count_buffers.assign(context.threads, CountBuffer(items.n_blocks()));
  const double n_links = links.count();
  const PerLink per_user{parameters.activity_shape * users.n_rows / n_links, 1 / n_links};
  const PerLink per_item{1 / parameters.total_interest(), 1.0 / rank()};
  const Eigen::VectorXd shares =
      load(users, weights.users, bases.users, links.user_degrees(), per_user, rng);
  const Eigen::VectorXd rates =
      load(items, weights.items, bases.items, links.item_degrees(), per_item, rng);
  feature_rate.assign(rates.data(), rates.data() + rank());
  for (int k = 0; k < rank(); ++k)
    users.feature_scale[k] = 1 / std::max(shares[k], options::kMinBase);
}

Weights Chain::weights() const { return {weights_of(users), weights_of(items)}; }

double Chain::total_rate() const {
  return std::accumulate(feature_rate.begin(), feature_rate.end(), 0.0);
}

RowPrior Chain::item_prior() const {
  return {items,           -parameters.sigma, parameters.item_shape, parameters.interest,
          parameters.tilt, feature_count};
}

LogNormal Chain::interest_prior() const {
  return {settings.interest_prior.mean + std::log(users.n_rows), settings.interest_prior.sd};
}

double Chain::log_unseen(const double psi) const {
  return -(settings.alpha_shape + items.n_rows) * std::log(settings.alpha_rate + psi);
}

double Chain::gibbs_cost() const {
  const double n_counts = std::max(links.count(), total_rate());
  return n_counts * (12 + 0.12 * items.stride) + n_rows() * (50 + 3 * items.stride) + 4e4 * rank() +
         1e5;
}

}  // namespace dppl::ccrm
