#include "mixture/posterior/chosen_weights.h"

#include <cstddef>

namespace dppl::mixture {

ChosenWeights::ChosenWeights(const Component& component, const PlackettLuce& model,
                             const double beta, const std::vector<int>& place, const int n_chosen)
    : shapes_(n_chosen, beta), weights_(n_chosen) {
  const double pool_scale = 1 / (component.prior_rate + component.pool_exposure);
  scales_.assign(n_chosen, pool_scale);
  double n_pooled = model.n_items - n_chosen;
  for (const Cell& cell : component.cells) {
    const double scale = 1 / (component.prior_rate + cell.exposure);
    if (place[cell.item] >= 0) {
      shapes_[place[cell.item]] += cell.count;
      scales_[place[cell.item]] = scale;
    } else {
      others_mean_ += (beta + cell.count) * scale;
      others_variance_ += (beta + cell.count) * scale * scale;
      n_pooled -= 1;
    }
  }
  others_mean_ += n_pooled * beta * pool_scale;
  others_variance_ += n_pooled * beta * pool_scale * pool_scale;
}

const std::vector<double>& ChosenWeights::draw(Rng& rng) {
  const double mean = others_mean_;
  double total = others_variance_ > 0
                     ? rng.gamma(mean * mean / others_variance_) * others_variance_ / mean
                     : mean;
  for (std::size_t k = 0; k < weights_.size(); ++k)
    total += weights_[k] = floored(rng.gamma(shapes_[k]) * scales_[k]);
  for (double& weight : weights_) weight = floored(weight / total);
  return weights_;
}

}  // namespace dppl::mixture
