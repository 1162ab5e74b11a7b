#include <algorithm>
#include <cmath>
#include <cstddef>

#include "common/random/vector_rng.h"
#include "mixture/panel/chain.h"

namespace dppl::mixture::panel {
namespace {

// A value for each component and item.
template <typename Value>
class ByComponent {
 public:
  explicit ByComponent(const Chain& chain)
      : n_items_(chain.data.n_items), values_(n_items_ * chain.components.size()) {}
  Value* operator[](const int component) { return values_.data() + n_items_ * component; }

 private:
  std::size_t n_items_;
  std::vector<Value> values_;
};

struct Sum {
  int count = 0;
  double total = 0;
};

// A user's lists say nothing about the sum of the user's factors, so it is drawn from its prior.
ByComponent<Sum> rescale_and_sum_factors(Chain& chain) {
  const double kappa = chain.panel.kappa;
  ByComponent<Sum> sums(chain);
  for (int user = 0; user < chain.data.n_users(); ++user) {
    const List items = chain.data.cells[user];
    double* const factors = chain.factors.data() + chain.data.first_cell(user);
    double total = 0;
    for (int cell = 0; cell < items.size; ++cell) total += factors[cell];
    const double scale = floored(chain.rng.gamma(kappa * items.size)) / floored(kappa * total);
    Sum* const own = sums[chain.label[user]];
    for (int cell = 0; cell < items.size; ++cell) {
      own[items.item[cell]].total += factors[cell] *= scale;
      ++own[items.item[cell]].count;
    }
  }
  return sums;
}

// Given n users' own weights, a weight's likelihood is an inverse gamma, which is the proposal.
// Its prior decides. Returns the ratio of the new weight to the old.
double move_given_users(const double weight, const Sum factors, const double prior_rate,
                        Chain& chain) {
  const double kappa = chain.panel.kappa;
  if (factors.count == 0) return 1;
  const double ratio = kappa * factors.total / floored(chain.rng.gamma(kappa * factors.count));
  const double log_ratio = chain.beta * std::log(ratio) - prior_rate * weight * (ratio - 1);
  return chain.rng.accept(log_ratio) ? ratio : 1;
}

}  // namespace

void draw_component_weights(Chain& chain) {
  const Data& data = chain.data;
  const bool is_personal = chain.panel.is_personal();
  ByComponent<Sum> sums = is_personal ? rescale_and_sum_factors(chain) : ByComponent<Sum>(chain);
  // What the factors multiply, since the second move leaves the users' own weights as they are.
  ByComponent<double> bases(chain);
  chain.columns = Columns(data.n_items, chain.n_components());
  for (int c = 0; c < chain.n_components(); ++c) {
    chain.job.checkpoint();
    Component& component = chain.components[c];
    draw_weights(component, data.model, chain.beta, chain.rng);
    split_pool(component, data.n_items, data.model, chain.beta, chain.rng);
    for (Cell& cell : component.cells) {
      bases[c][cell.item] = cell.weight;
      cell.weight *= move_given_users(cell.weight, sums[c][cell.item], component.prior_rate, chain);
    }
    const double total = component.total_weight();
    for (int item = 0; item < data.n_items; ++item) bases[c][item] /= total;
    chain.columns.set(c, component);
  }

  for (int user = 0; user < data.n_users(); ++user) {
    const double* const base = bases[chain.label[user]];
    for (std::size_t cell = data.first_cell(user); cell < data.first_cell(user + 1); ++cell) {
      chain.weights[cell] =
          floored(base[data.cells.item[cell]] * (is_personal ? chain.factors[cell] : 1));
    }
  }
}

double draw_times(Chain& chain) {
  const Data& data = chain.data;
  double log_likelihood = data.log_tie_orders;
  for (int user = 0; user < data.n_users(); ++user) {
    chain.job.checkpoint();
    log_likelihood += chain.exposure_sampler.draw(
        user, chain.weights.data() + data.first_cell(user), chain.panel.theta,
        data.has_ties ? chain.order.data() + data.first_entry(user) : nullptr,
        chain.exposures.data() + data.first_cell(user), chain.rng);
  }
  return log_likelihood;
}

void draw_factors(Chain& chain) {
  const Data& data = chain.data;
  const double kappa = chain.panel.kappa;
  const bool is_personal = chain.panel.is_personal();
  if (is_personal) {
    chain.gammas.assign(round_up(count_of(data.n_chosen)), 1);
    std::transform(data.n_chosen.begin(), data.n_chosen.end(), chain.gammas.begin(),
                   [&](const int n_chosen) { return static_cast<float>(kappa + n_chosen); });
    fill_gamma(chain.gammas.data(), chain.gammas.size(), chain.rng);
  }

  ByComponent<Sum> sums(chain);
  const WeightRows weights = chain.columns.weights();
  for (int user = 0; user < data.n_users(); ++user) {
    const int c = chain.label[user];
    Sum* const own = sums[c];
    for (std::size_t cell = data.first_cell(user); cell < data.first_cell(user + 1); ++cell) {
      const int item = data.cells.item[cell];
      double exposure = chain.exposures[cell];
      if (is_personal)
        exposure *= chain.factors[cell] =
            chain.gammas[cell] / (kappa + weights[item][c] * exposure);
      own[item].count += data.n_chosen[cell];
      own[item].total += exposure;
    }
  }

  for (int c = 0; c < chain.n_components(); ++c) {
    Component& component = chain.components[c];
    // The columns sum to 1, and the model's own total is independent of all else.
    component.prior_rate = floored(chain.rng.gamma(data.model.n_items * chain.beta));
    component.cells.clear();
    for (int item = 0; item < data.n_items; ++item) {
      const auto [count, exposure] = sums[c][item];
      if (exposure > 0) component.cells.push_back({item, count, exposure});
    }
  }
}

}  // namespace dppl::mixture::panel
