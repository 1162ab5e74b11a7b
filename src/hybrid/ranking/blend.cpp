#include "hybrid/ranking/blend.h"

#include <algorithm>
#include <cmath>

namespace dppl::hybrid {

Coefficients Blend::next_item_coefficients() const {
  Coefficients coefficients = ranking;
  for (double& coefficient : coefficients) coefficient *= inverse_temperature;
  return coefficients;
}

std::vector<double> Blend::covariates_of(const History& history) const {
  const auto scaled = [](const int size, const double low, const double high) {
    if (!(low < high)) return 0.0;
    return (2 * std::clamp(std::log(size), low, high) - low - high) / (high - low);
  };
  return {1, scaled(count_of(history.entries), covariate_range[0], covariate_range[1]),
          scaled(history.last_basket_size, covariate_range[2], covariate_range[3])};
}

}  // namespace dppl::hybrid
