#include "ccrm/sampler/base_stretch.h"

#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>

#include "ccrm/model/laplace_exponent.h"
#include "ccrm/options.h"
#include "ccrm/sampler/row_updates.h"
#include "common/numerics.h"

namespace dppl::ccrm {
namespace {

// The terms that are free of the base weights, as a density of (1 - sigma)^(-1/2). The intensity of
// a log base weight is x^(power - 1) exp(-x) / Gamma(power).
double log_parameter_density(const Chain& chain, const Parameters& parameters) {
  const double power = 1 - parameters.sigma;
  double total = chain.settings.sigma_prior.log_density(std::log(power)) + std::log(power) / 2 -
                 chain.items.n_rows * log_gamma_function(power) +
                 chain.log_unseen(LaplaceExponent(parameters).value());
  for (const double interest : parameters.interest) {
    if (std::abs(std::log(interest)) > options::kMaxLogInterest) return -kInfinity;
    total += chain.interest_prior().log_density(std::log(interest));
  }
  return total;
}

}  // namespace

void stretch_bases(Chain& chain) {
  Side& items = chain.items;
  const double from = 1 - chain.parameters.sigma;
  if (from < 1) return;
  // The information about this spread of the base weights is about the same at any sigma.
  const double step = options::kStretchStep * chain.rng.uniform() / std::sqrt(items.n_rows);
  const double spread = 1 / std::sqrt(from) + step * chain.rng.normal();
  if (spread > 1 || spread < std::exp(-options::kMaxLogShape / 2)) return;
  const double to = 1 / (spread * spread);
  const double centre = boost::math::digamma(from);
  const double shift = boost::math::digamma(to) - centre;
  const double stretch = std::sqrt(boost::math::trigamma(to) / boost::math::trigamma(from));

  Parameters tried = chain.parameters;
  tried.sigma = 1 - to;
  for (double& interest : tried.interest) interest *= std::exp(-shift);
  double log_ratio = log_parameter_density(chain, tried) -
                     log_parameter_density(chain, chain.parameters) +
                     items.n_rows * std::log(stretch);
  // The new base weights, in the units of the present interest.
  std::vector<double> bases(items.n_rows);
  const double multiplier = std::exp(shift);
  for (int item = 0; item < items.n_rows; ++item) {
    const double log_before = std::log(items.base[item]);
    const double log_after = centre + stretch * (log_before - centre);
    bases[item] = std::exp(log_after);
    log_ratio += (to - 1) * (log_after + shift) - bases[item] * multiplier -
                 ((from - 1) * log_before - items.base[item]);
  }
  const RowPrior prior = chain.item_prior();
  std::vector<double> changes(items.n_blocks());
  parallel_for(items.n_blocks(), chain.context.threads, [&](const int block, int /*worker*/) {
    changes[block] = likelihood_change(items, block, prior, bases);
  });
  if (!chain.rng.accept(std::accumulate(changes.begin(), changes.end(), log_ratio))) return;
  for (int item = 0; item < items.n_rows; ++item) items.base[item] = bases[item] * multiplier;
  chain.parameters = std::move(tried);
}

}  // namespace dppl::ccrm
