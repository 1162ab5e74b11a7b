#include "ccrm/init/validation_split.h"

#include <algorithm>
#include <cmath>

#include "ccrm/options.h"

namespace dppl::ccrm {

ValidationSplit::ValidationSplit(const Links& links, Rng& rng) : training_{{}, links.n_items} {
  const double held_out_probability =
      std::min(options::kHeldOutShare, options::kMaxHeldOutLinks / links.count());
  const double sample_probability = std::min(1.0, options::kMaxSampledLinks / links.count());
  std::vector<int> n_left = links.item_degrees();
  training_.lists.item.reserve(links.lists.item.size());
  for (int user = 0; user < links.lists.count(); ++user) {
    for (const int item : links.lists[user]) {
      if (rng.uniform() < held_out_probability && n_left[item] > 1) {
        --n_left[item];
        held_out_.push_back({user, item});
        continue;
      }
      training_.lists.item.push_back(item);
      if (rng.uniform() < sample_probability) sample_.push_back({user, item});
    }
    training_.lists.end_list();
  }
}

Eigen::ArrayXd ValidationSplit::scores(const Weights& weights) const {
  using options::kRankOneShare;
  const Eigen::VectorXf size = feature_sizes(weights.items);
  const double total = size.cast<double>().sum();
  const Eigen::RowVectorXf user_share = size.transpose() * weights.users / total;
  const Eigen::RowVectorXf item_rate = weights.items.colwise().sum();
  const auto rate = [&](const int user, const int item) {
    return (1 - kRankOneShare) * weights.users.col(user).dot(weights.items.col(item)) +
           kRankOneShare * user_share[user] * item_rate[item];
  };
  double rest = total;
  for (int user = 0; user < training_.lists.count(); ++user) {
    for (const int item : training_.lists[user]) rest -= rate(user, item);
  }
  rest = std::max(rest, 1e-6 * total);
  Eigen::ArrayXd result(held_out_.size());
  std::transform(held_out_.begin(), held_out_.end(), result.data(), [&](const Pair link) {
    return std::log(rate(link.user, link.item) / rest + 1e-300);
  });
  return result;
}

}  // namespace dppl::ccrm
