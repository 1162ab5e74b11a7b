#include "ccrm/sampler/parameter_updates.h"

#include <cmath>

#include "ccrm/model/laplace_exponent.h"
#include "ccrm/options.h"
#include "common/numerics.h"
#include "common/random/slice_sampler.h"

namespace dppl::ccrm {
namespace {

// A slice step on log(value), for a likelihood whose precision there is about `information`.
template <typename LogLikelihood>
double draw_positive(const double value, const double information, const LogNormal& prior,
                     const double range, const LogLikelihood& log_likelihood, Rng& rng) {
  const double now = std::log(value);
  const auto log_density = [&](const double log_value) {
    // A start outside the range may still move towards it.
    if (std::abs(log_value) > std::max(range, std::abs(now))) return -kInfinity;
    return prior.log_density(log_value) + log_likelihood(std::exp(log_value), log_value);
  };
  return std::exp(
      slice_sample(now, options::kSliceWidth / std::sqrt(information + 1), log_density, rng));
}

template <typename LogLikelihood>
void draw_shape(Chain& chain, double& shape, const double information,
                const LogLikelihood& log_likelihood) {
  shape = draw_positive(shape, information, chain.settings.shape_prior, options::kMaxLogShape,
                        log_likelihood, chain.rng);
}

// Returns the log of what the items' base weights were divided by.
double draw_base_scale(Chain& chain, const double base_sum) {
  Parameters& now = chain.parameters;
  const double n_items = chain.items.n_rows;
  const LogNormal prior = chain.interest_prior();
  Parameters tried = now;
  std::vector<double>& interest = tried.interest;
  const auto log_density = [&](const double log_scale) {
    double total = now.sigma * n_items * log_scale - base_sum * std::exp(-log_scale);
    for (std::size_t k = 0; k < interest.size(); ++k) {
      const double before = std::log(now.interest[k]);
      if (std::abs(before + log_scale) > std::max(options::kMaxLogInterest, std::abs(before))) {
        return -kInfinity;
      }
      interest[k] = now.interest[k] * std::exp(log_scale);
      total += prior.log_density(before + log_scale);
    }
    return total + chain.log_unseen(LaplaceExponent(tried).value());
  };
  const double log_scale =
      slice_sample(0.0, options::kBaseScaleSliceWidth / std::sqrt(n_items), log_density, chain.rng);
  for (double& value : now.interest) value *= std::exp(log_scale);
  chain.items.rescale_bases(std::exp(-log_scale));
  return log_scale;
}

}  // namespace

std::vector<double> draw_user_exposure(Chain& chain) {
  std::vector<double> exposure(chain.rank());
  for (int k = 0; k < chain.rank(); ++k) {
    exposure[k] = chain.rng.gamma(chain.feature_count[k]) / chain.parameters.user_total[k];
  }
  return exposure;
}

void draw_shapes(Chain& chain) {
  Parameters& now = chain.parameters;
  const std::vector<double> user_tables = chain.users.total(&BlockSums::tables);
  const std::vector<double> user_hazard = chain.users.total(&BlockSums::hazard);
  const std::vector<double> item_tables = chain.items.total(&BlockSums::tables);
  const std::vector<double> item_hazard = chain.items.total(&BlockSums::hazard);
  LaplaceExponent psi(now);
  for (int k = 0; k < chain.rank(); ++k) {
    draw_shape(chain, now.user_shape[k], user_tables[k], [&](const double x, const double log_x) {
      return user_tables[k] * log_x - x * user_hazard[k];
    });
    psi.remove_feature(now.item_feature(k));
    draw_shape(chain, now.item_shape[k], item_tables[k], [&](const double x, const double log_x) {
      return item_tables[k] * log_x - x * item_hazard[k] +
             chain.log_unseen(psi.value_with({x, now.interest[k]}));
    });
    psi.add_feature(now.item_feature(k));
  }
}

void draw_user_scales(Chain& chain) {
  Parameters& now = chain.parameters;
  Side& users = chain.users;
  const double n_users = users.n_rows;
  const double base_sum = users.total(&BlockSums::base);
  const double log_shares = users.total(&BlockSums::log_base) - n_users * std::log(base_sum);
  draw_shape(chain, now.activity_shape, n_users / 2, [&](const double x, double /*log_x*/) {
    return log_gamma_function(n_users * x) - n_users * log_gamma_function(x) + x * log_shares;
  });
  const auto draw_total = [&](const double shape) {
    return std::max(chain.rng.gamma(n_users * shape), options::kMinUserTotal);
  };
  const double base_scale = draw_total(now.activity_shape) / base_sum;
  const std::vector<double> weight = users.total(&BlockSums::weight);
  const std::vector<double> factor = users.total(&BlockSums::factor);
  for (int k = 0; k < chain.rank(); ++k) {
    const double total = std::max(weight[k], options::kMinBase);
    users.feature_scale[k] = 1 / total;
    now.user_total[k] = total * base_scale;
    if (now.is_compound()) now.user_total[k] *= draw_total(now.user_shape[k]) / factor[k];
  }
  users.rescale_bases(base_scale);
}

void draw_interest(Chain& chain) {
  Parameters& now = chain.parameters;
  const std::vector<double> weight = chain.items.total(&BlockSums::weight);
  const std::vector<double> factor = chain.items.total(&BlockSums::factor);
  const LogNormal prior = chain.interest_prior();
  LaplaceExponent psi(now);
  for (int k = 0; k < chain.rank(); ++k) {
    const double shape = now.item_feature(k).shape;
    double& interest = now.interest[k];
    const auto draw = [&](const double power, const auto& log_rest) {
      const auto log_likelihood = [&](const double x, const double log_x) {
        return power * log_x + log_rest(x) + chain.log_unseen(psi.value_with({shape, x}));
      };
      interest = draw_positive(interest, std::abs(power), prior, options::kMaxLogInterest,
                               log_likelihood, chain.rng);
    };
    psi.remove_feature({shape, interest});
    draw(chain.feature_count[k], [&](const double x) { return -x * (1 + now.tilt) * weight[k]; });
    chain.items.feature_scale[k] = interest;
    chain.feature_rate[k] = interest * weight[k];
    const double fixed = interest * factor[k];
    if (shape > 0) draw(-shape * chain.items.n_rows, [&](const double x) { return -fixed / x; });
    psi.add_feature({shape, interest});
  }
}

void draw_tilt(Chain& chain) {
  const LogNormal& times_users = chain.settings.tilt_prior;
  const LogNormal prior{times_users.mean - std::log(chain.users.n_rows), times_users.sd};
  const double total_rate = chain.total_rate();
  Parameters tried = chain.parameters;
  const auto log_likelihood = [&](const double x, double /*log_x*/) {
    tried.tilt = x;
    return chain.log_unseen(LaplaceExponent(tried).value()) - x * total_rate;
  };
  chain.parameters.tilt =
      draw_positive(tried.tilt, 1, prior, options::kMaxLogInterest, log_likelihood, chain.rng);
}

void draw_process(Chain& chain) {
  Parameters& now = chain.parameters;
  const Settings& settings = chain.settings;
  const double n_items = chain.items.n_rows;
  const double log_scale = draw_base_scale(chain, chain.items.total(&BlockSums::base));
  const double log_bases = chain.items.total(&BlockSums::log_base) - n_items * log_scale;
  Parameters tried = now;
  const auto log_likelihood = [&](const double x, double /*log_x*/) {
    tried.sigma = 1 - x;
    return x * log_bases - n_items * log_gamma_function(x) +
           chain.log_unseen(LaplaceExponent(tried).value());
  };
  now.sigma = 1 - draw_positive(1 - now.sigma, n_items, settings.sigma_prior, options::kMaxLogShape,
                                log_likelihood, chain.rng);
  now.alpha = chain.rng.gamma(settings.alpha_shape + n_items) /
              (settings.alpha_rate + LaplaceExponent(now).value());
}

}  // namespace dppl::ccrm
