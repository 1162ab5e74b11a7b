#include "mixture/paper/sampler.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "common/random/slice_sampler.h"
#include "mixture/init/search.h"
#include "mixture/model/weight_table.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture {
namespace {

// Every component holds a weight for every item seen, at 32 bytes each.
void check_room(const Chain& chain, const int n_components) {
  constexpr double kMaxWeights = 5e7;
  if (static_cast<double>(n_components) * chain.data.n_seen() <= kMaxWeights) return;
  throw std::length_error(
      "The paper's sampler holds a weight for each component and item seen, and would need more "
      "than "
      "50 million. A larger `beta` founds fewer components; the default sampler has no such "
      "limit.");
}

void unpool_weights(Chain& chain, Component& component) {
  chain.job.checkpoint();
  check_room(chain, chain.n_components());
  split_pool(component, chain.data.n_seen(), chain.model, chain.beta, chain.rng);
}

struct User {
  int list;
  int label;
};

// By list, and at random within each: an order that followed the labels would bias the scan.
std::vector<User> users_in_turn(Chain& chain) {
  std::vector<User> users;
  for (int c = 0; c < chain.n_components(); ++c) {
    for (const int list : user_lists(chain.members[c])) users.push_back({list, c});
  }
  chain.rng.shuffle_front(users, users.size());
  std::stable_sort(users.begin(), users.end(),
                   [](const User& a, const User& b) { return a.list < b.list; });
  return users;
}

// Equations (5) and (6): each label in turn given all others and the weights, and a new component's
// weights from Algorithm 2.
double draw_labels(Chain& chain) {
  check_room(chain, chain.n_components());
  WeightTable table(chain.model, chain.data.n_seen(), chain.n_components());
  const auto unpool = [&](const int c) {
    unpool_weights(chain, chain.components[c]);
    table.set(c, chain.components[c], chain.beta, chain.rng);
  };
  for (int c = 0; c < chain.n_components(); ++c) unpool(c);

  WeightTable::Scratch scratch;
  std::vector<double> prior_weights;
  double log_likelihood = 0;
  std::vector<User> users = users_in_turn(chain);
  for (auto& [list_index, label] : users) {
    chain.job.checkpoint();
    const List list = chain.list(list_index);
    --chain.components[label].size;
    prior_weights.assign(table.width(), 0);
    int n_occupied = 0;
    int vacant = chain.n_components();
    for (int c = 0; c < chain.n_components(); ++c) {
      prior_weights[c] = chain.prior.join_weight(chain.components[c].size);
      n_occupied += prior_weights[c] > 0 ? 1 : 0;
      if (prior_weights[c] == 0) vacant = c;
    }
    const double log_join = table.log_prob(list, prior_weights, scratch);
    const double log_new =
        std::log(chain.prior.new_weight(n_occupied)) + chain.model.log_marginal(list);
    log_likelihood +=
        log_sum_exp(log_join, log_new) - std::log(chain.data.n_users - 1 + chain.prior.alpha);
    if (chain.rng.uniform() * (1 + std::exp(log_join - log_new)) < 1) {
      if (vacant == chain.n_components()) chain.components.emplace_back();
      chain.components[vacant] = draw_singleton(list, chain.model, chain.beta, chain.rng);
      unpool(vacant);
      label = vacant;
    } else {
      label = scratch.scores.draw(table.width(), label, chain.rng);
      ++chain.components[label].size;
    }
  }
  chain.members.assign(chain.components.size(), {});
  for (const User& user : users) chain.members[user.label].push_back({user.list, 1});
  chain.drop_empty_components();
  return log_likelihood;
}

// Equation (20) around a component's weights: each exposure is the paper's 1 / theta.
struct Surrogate {
  Component component;
  double log_denominator = 0;  // The sum, over users and stages, of log(remaining mass).
};

Surrogate fit_surrogate(Chain& chain, const Component& component, const std::vector<int>& users) {
  Workspace& space = chain.scratch.workspaces[0];
  space.weights.load(component);
  double log_denominator = 0;
  for (const int list_index : users) {
    chain.job.checkpoint();
    const List list = chain.list(list_index);
    double* const times = space.times_for(list);
    space.weights.look_up(chain.model, list, space.list_weights);
    set_expected_times(space.list_weights, times);
    space.accumulator.add(list, times, 1);
    log_denominator += space.list_weights.log_denominator();
  }
  return {space.weights.carry_over(space.accumulator.finish()), log_denominator};
}

// The density of proposing the weights of `to` from the surrogate `from`, without the powers of
// the weights, which cancel against the posterior's. Both have their cells in one order.
double log_proposal(const Chain& chain, const Component& from, const Component& to) {
  double all_shapes = from.pooled_items(chain.model) * chain.beta;
  double log_rates = all_shapes * std::log(from.pool_exposure);
  double scaled_total = to.pool * from.pool_exposure;
  for (int k = 0; k < count_of(from.cells); ++k) {
    const double shape = chain.beta + from.cells[k].count;
    all_shapes += shape;
    log_rates += shape * std::log(from.cells[k].exposure);
    scaled_total += to.cells[k].weight * from.cells[k].exposure;
  }
  return log_rates - all_shapes * std::log(scaled_total);
}

// Algorithm 3. The paper starts it from random weights, but a few steps from there do not leave
// the posterior invariant. It starts here from the component's present weights.
Component draw_component_weights(Chain& chain, const Component& component,
                                 const std::vector<int>& users) {
  Surrogate present = fit_surrogate(chain, component, users);
  const int n_steps =
      users.size() > 1 && !present.component.cells.empty() ? chain.settings.paper_steps : 0;
  for (int step = 0; step < n_steps; ++step) {
    Component candidate = present.component;
    candidate.prior_rate = 0;
    draw_weights(candidate, chain.model, chain.beta, chain.rng);
    redraw_total(candidate, chain.model, chain.beta, chain.rng);
    Surrogate proposed = fit_surrogate(chain, candidate, users);
    const double log_ratio = present.log_denominator - proposed.log_denominator +
                             log_proposal(chain, proposed.component, present.component) -
                             log_proposal(chain, present.component, proposed.component);
    if (chain.rng.accept(log_ratio)) present = std::move(proposed);
  }
  return std::move(present.component);
}

// The paper takes beta as given. To learn it: beta given the Dirichlet weights.
void draw_beta_from_weights(Chain& chain) {
  if (!chain.settings.learn_beta) return;
  LogProduct cell_weights;
  for (const Component& component : chain.components) {
    for (const Cell& cell : component.cells) cell_weights.multiply(cell.weight);
  }
  const auto log_density = [&](const double log_beta) {
    const double beta = std::exp(log_beta);
    double total = chain.settings.log_beta_prior(log_beta) + beta * cell_weights.log();
    for (const Component& component : chain.components) {
      total += log_gamma_function(chain.model.n_items * beta) -
               count_of(component.cells) * log_gamma_function(beta);
      const double pool_shape = component.pooled_items(chain.model) * beta;
      if (pool_shape > 0) {
        total += pool_shape * std::log(floored(component.pool)) - log_gamma_function(pool_shape);
      }
    }
    return total;
  };
  chain.beta = std::exp(slice_sample(std::log(chain.beta), 1, log_density, chain.rng));
}

}  // namespace

void start_paper_chain(Chain& chain) {
  const bool has_labels = !chain.members.empty();
  if (!has_labels) {
    const int limit = chain.prior.max_components;
    chain.members.resize(
        std::min(limit > 0 ? limit : chain.settings.paper_start, chain.data.n_users));
    for (const int list : user_lists(all_users(chain.data))) {
      chain.members[chain.rng.below(chain.members.size())].push_back({list, 1});
    }
  }
  if (has_labels || chain.settings.learn_beta) {
    refit_components(chain);
    resume_paper_chain(chain);
    return;
  }
  chain.mark_current(Current::kWeights);
  for (const Members& members : chain.members)
    chain.components.emplace_back().size = count_users(members);
  chain.drop_empty_components();
  for (Component& component : chain.components) {
    component.pool = 1;
    unpool_weights(chain, component);
  }
}

void resume_paper_chain(Chain& chain) { draw_all_weights(chain); }

void pause_paper_chain(Chain& chain) {
  for (Component& component : chain.components)
    redraw_total(component, chain.model, chain.beta, chain.rng);
  draw_times(chain);
}

double paper_sweep(Chain& chain) {
  chain.begin_update(Current::kWeights, Current::kWeights);
  const double log_likelihood = draw_labels(chain);

  for (int c = 0; c < chain.n_components(); ++c) {
    chain.components[c] =
        draw_component_weights(chain, chain.components[c], user_lists(chain.members[c]));
  }
  draw_alpha(chain);
  draw_beta_from_weights(chain);
  return log_likelihood;
}

}  // namespace dppl::mixture
