#include "ccrm/sampler/running_moments.h"

#include <utility>

#include "ccrm/options.h"
#include "ccrm/sampler/sweep.h"

namespace dppl::ccrm {
namespace {

void load(Side& side, const MatrixView& mean, const MatrixView& variance) {
  const Eigen::VectorXf scale = feature_sizes(mean).cwiseInverse();
  side.unpadded(side.mean) = scale.asDiagonal() * mean;
  side.unpadded(side.variance) = scale.asDiagonal() * (scale.asDiagonal() * variance);
}

// Takes the moments from the side, scaled so that each feature's means sum to its `total`.
void unload(Side& side, const Eigen::VectorXf& total, Eigen::MatrixXf& mean,
            Eigen::MatrixXf& variance) {
  mean = side.unpadded(side.mean).array().max(options::kMinFactor);
  side.mean = AlignedFloats();
  const Eigen::ArrayXf scale = total.cwiseQuotient(feature_sizes(mean));
  mean.array().colwise() *= scale;
  variance = side.unpadded(side.variance).array().colwise() * scale.square().eval();
  side.variance = AlignedFloats();
}

}  // namespace

RunningMoments::RunningMoments(Chain& chain, const MomentsView& earlier, const int n_before)
    : chain_(chain), n_sweeps_(n_before), mean_rate_(Eigen::VectorXd::Zero(chain.rank())) {
  for (Side* const side : {&chain.users, &chain.items}) {
    side->mean.assign(side->cell.size(), 0);
    side->variance.assign(side->cell.size(), 0);
  }
  if (n_before == 0) return;
  load(chain.users, earlier.mean.users, earlier.variance.users);
  load(chain.items, earlier.mean.items, earlier.variance.items);
  mean_rate_ = feature_sizes(earlier.mean.items).cast<double>();
}

void RunningMoments::add_sweep() {
  const double weight = 1.0 / ++n_sweeps_;
  chain_.users.sweep_weight = chain_.items.sweep_weight = static_cast<float>(weight);
  sweep(chain_);
  mean_rate_ +=
      weight * (Eigen::VectorXd::Map(chain_.feature_rate.data(), chain_.rank()) - mean_rate_);
}

Moments RunningMoments::finish() {
  Moments moments;
  unload(chain_.users, Eigen::VectorXf::Ones(chain_.rank()), moments.mean.users,
         moments.variance.users);
  unload(chain_.items, mean_rate_.cast<float>(), moments.mean.items, moments.variance.items);
  return moments;
}

}  // namespace dppl::ccrm
