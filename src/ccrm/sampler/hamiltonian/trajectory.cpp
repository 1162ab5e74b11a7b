#include "ccrm/sampler/hamiltonian/trajectory.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "ccrm/model/laplace_exponent.h"
#include "ccrm/options.h"
#include "ccrm/sampler/hamiltonian/moving_factors.h"

namespace dppl::ccrm {
namespace {

using Array = Eigen::ArrayXd;

Array as_array(const std::vector<double>& values) {
  return Array::Map(values.data(), count_of(values));
}

std::vector<double> as_vector(const Array& values) {
  return {values.data(), values.data() + values.size()};
}

bool is_within(const Array& values, const double max_log) {
  return (values.log().abs() <= max_log).all();
}

// A user's weight is u g. An item's is interest w / user_total, so that a link's rate is a dot
// product, and a feature's item weights sum to the users' exposure. The items' factors are in units
// of the interest's guide, so the interest is in their prior, and moves at fixed rates.
class Trajectory {
 public:
  Trajectory(const Chain& chain, Rng& rng)
      : chain_(chain),
        links_(chain.links, chain.users.stride),
        ones_(Array::Ones(chain.rank())),
        exposure_(as_array(chain.feature_rate) / as_array(chain.parameters.user_total), rng),
        users_(chain.users,
               as_array(chain.users.feature_scale) * as_array(chain.parameters.user_total),
               exposure_.values(), shapes_of(chain.parameters.user_shape, chain.users, rng), rng),
        first_item_shapes_(shapes_of(chain.parameters.item_shape, chain.items, rng)),
        interest_(as_array(chain.parameters.interest), chain.interest_prior(),
                  options::kInterestMassPerShape * chain.items.n_rows *
                      first_item_shapes_.guide().values(),
                  rng),
        items_(chain.items, as_array(chain.items.feature_scale) / interest_.guide().values(),
               interest_.guide().values() * (1 + chain.parameters.tilt), first_item_shapes_, rng) {
    drift(0);
  }

  // Returns false if it leaves the priors' range.
  bool leapfrog(const int n_steps, const double step) {
    if (!is_in_range()) return false;
    for (int i = 0; i < n_steps; ++i) {
      chain_.context.job.checkpoint();
      kick(i == 0 ? step / 2 : step);
      drift(step);
      if (!is_in_range()) return false;
    }
    kick(step / 2);
    return true;
  }

  double log_density() const {
    const double log_likelihood = link_terms_ - (1 + chain_.parameters.tilt) * rates().sum() +
                                  chain_.log_unseen(LaplaceExponent(parameters()).value());
    return log_likelihood + users_.log_density(ones_) + items_.log_density(item_rate()) +
           interest_.log_density() + exposure_.log_density(items_.total_weight());
  }

  void store(Chain& chain) const {
    users_.store(chain.users);
    items_.store(chain.items);
    chain.users.feature_scale = as_vector(users_.total_weight().inverse());
    chain.items.feature_scale = as_vector(interest_.guide().values());
    chain.parameters = parameters();
    chain.feature_rate = as_vector(rates());
  }

 private:
  MovingShapes shapes_of(const std::vector<double>& shapes, const Side& side, Rng& rng) const {
    return {as_array(shapes), chain_.settings.shape_prior, side.n_rows, rng};
  }

  Array rates() const { return items_.total_weight() * users_.total_weight(); }
  Array item_rate() const { return interest_.guide().values() / interest_.values(); }

  Parameters parameters() const {
    Parameters now = chain_.parameters;
    now.user_shape = as_vector(users_.shapes().values());
    now.item_shape = as_vector(items_.shapes().values());
    now.user_total = as_vector(users_.total_weight());
    now.interest = as_vector(interest_.values());
    return now;
  }

  bool is_in_range() const {
    return is_within(users_.shapes().values(), options::kMaxLogShape) &&
           is_within(items_.shapes().values(), options::kMaxLogShape) &&
           is_within(interest_.values(), options::kMaxLogInterest);
  }

  void drift(const double time) {
    interest_.drift(time);
    users_.drift(time, ones_);
    items_.drift(time, interest_.guide().values() / users_.total_weight());
    link_terms_ = links_.evaluate(users_.cells(), items_.cells());
  }

  void kick(const double time) {
    const auto [unseen_by_shape, unseen_by_interest] = unseen_slopes();
    const Array& user_total = users_.total_weight();
    const Array& exposure = items_.total_weight();
    const Array by_exposure = exposure_.slopes(exposure);
    users_.kick(time, ones_, -(items_.expected_counts() + by_exposure) / user_total, 0 * ones_);
    items_.kick(time, item_rate(),
                by_exposure / exposure - (1 + chain_.parameters.tilt) * user_total,
                unseen_by_shape);
    interest_.kick(time, unseen_by_interest - items_.rate_slopes(item_rate()));
  }

  // Of what the items that nobody has add, along the logarithms of the items' shapes and of the
  // interest. They are differences, since an error in a force costs only acceptances.
  std::pair<Array, Array> unseen_slopes() const {
    constexpr double kStep = 1e-5;
    const Parameters now = parameters();
    LaplaceExponent psi(now);
    const double before = chain_.log_unseen(psi.value());
    const auto slope = [&](const ItemFeature feature) {
      return (chain_.log_unseen(psi.value_with(feature)) - before) / kStep;
    };
    Array by_shape(chain_.rank());
    Array by_interest(chain_.rank());
    for (int k = 0; k < chain_.rank(); ++k) {
      const ItemFeature feature = now.item_feature(k);
      psi.remove_feature(feature);
      by_shape[k] = slope({feature.shape * (1 + kStep), feature.interest});
      by_interest[k] = slope({feature.shape, feature.interest * (1 + kStep)});
      psi.add_feature(feature);
    }
    return {by_shape, by_interest};
  }

  const Chain& chain_;
  LinkGradient links_;
  Array ones_;
  Guide exposure_;
  MovingFactors users_;
  MovingShapes first_item_shapes_;  // Their guide sets the interest's mass.
  MovingInterest interest_;
  MovingFactors items_;
  double link_terms_ = 0;
};

// A leapfrog's error in energy grows as the number of cells times the fourth power of the step.
double usual_step(const Chain& chain) {
  const double n_cells = chain.rank() * chain.n_rows();
  return options::kLeapfrogScale * std::pow(n_cells + options::kFewCells, -0.25);
}

// More features overlap more, which takes a longer path.
int count_steps(const Chain& chain) {
  const double length = std::min<double>(chain.rank(), options::kMaxTrajectoryLength);
  return static_cast<int>(std::ceil(length / usual_step(chain)));
}

}  // namespace

void move_factors(Chain& chain) {
  const double step = usual_step(chain) * (2 + 2 * chain.rng.uniform()) / 3;
  Trajectory trajectory(chain, chain.rng);
  const double before = trajectory.log_density();
  if (!trajectory.leapfrog(count_steps(chain), step)) return;
  if (chain.rng.accept(trajectory.log_density() - before)) trajectory.store(chain);
}

double trajectory_cost(const Chain& chain) {
  const double stride = chain.users.stride;
  const double step_cost = chain.links.count() * (2 + 0.35 * stride) + 2 * chain.n_rows() * stride +
                           2e3 * chain.rank() + 5e3;
  return (count_steps(chain) + 5) * step_cost;
}

}  // namespace dppl::ccrm
