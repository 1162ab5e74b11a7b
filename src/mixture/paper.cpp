#include "mixture/paper.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "common/random/slice_sampler.h"
#include "mixture/search.h"
#include "mixture/updates.h"
#include "mixture/weight_table.h"

namespace dppl {
namespace {

// Every cluster holds a weight for every item seen, at 32 bytes each.
void check_room(const Chain& chain, const int n_clusters) {
  constexpr double kMostWeights = 5e7;
  if (static_cast<double>(n_clusters) * chain.data.n_seen() <= kMostWeights) return;
  throw std::length_error(
      "The paper's sampler holds a weight for each cluster and item seen, and would need more than "
      "50 million. A larger `beta` founds fewer clusters; the default sampler has no such limit.");
}

void spell_out_weights(Chain& chain, Cluster& cluster) {
  chain.job.checkpoint();
  check_room(chain, chain.n_clusters());
  split_pool(cluster, chain.data.n_seen(), chain.catalogue, chain.beta, chain.rng);
}

// Equations (5) and (6): each label in turn given all others and the weights, and a new cluster's
// weights from Algorithm 2.
double draw_labels(Chain& chain) {
  check_room(chain, chain.n_clusters());
  WeightTable table(chain.catalogue, chain.data.n_seen(), chain.n_clusters());
  const auto spell_out = [&](const int c) {
    spell_out_weights(chain, chain.clusters[c]);
    table.set(c, chain.clusters[c], chain.beta, chain.rng);
  };
  for (int c = 0; c < chain.n_clusters(); ++c) spell_out(c);

  WeightTable::Scratch scratch;
  std::vector<double> pulls;
  double log_likelihood = 0;
  for (int user = 0; user < chain.data.n_users(); ++user) {
    chain.job.checkpoint();
    const List list = chain.list_of_user(user);
    --chain.clusters[chain.label[user]].size;
    pulls.assign(table.lanes(), 0);
    int n_occupied = 0;
    int vacant = chain.n_clusters();
    for (int c = 0; c < chain.n_clusters(); ++c) {
      pulls[c] = chain.prior.join_weight(chain.clusters[c].size);
      n_occupied += pulls[c] > 0 ? 1 : 0;
      if (pulls[c] == 0) vacant = c;
    }
    const double log_join = table.weigh(list, pulls, scratch);
    const double log_new =
        std::log(chain.prior.new_weight(n_occupied)) + chain.catalogue.log_marginal(list);
    log_likelihood +=
        log_sum_exp(log_join, log_new) - std::log(chain.data.n_users() - 1 + chain.prior.alpha);
    if (chain.rng.uniform() * (1 + std::exp(log_join - log_new)) < 1) {
      if (vacant == chain.n_clusters()) chain.clusters.emplace_back();
      chain.clusters[vacant] = draw_lone_cluster(list, chain.catalogue, chain.beta, chain.rng);
      spell_out(vacant);
      chain.label[user] = vacant;
    } else {
      chain.label[user] = scratch.scores.draw(table.lanes(), chain.label[user], chain.rng);
      ++chain.clusters[chain.label[user]].size;
    }
  }
  chain.drop_empty_clusters();
  return log_likelihood;
}

// Equation (20) around a cluster's weights: each exposure is the paper's 1 / theta.
struct Surrogate {
  Cluster cluster;
  double log_remaining = 0;  // The sum, over users and stages, of log(remaining mass).
};

Surrogate fit_surrogate(Chain& chain, const Cluster& cluster, const std::vector<int>& users) {
  Workspace& space = chain.workspaces[0];
  space.weights.load(cluster);
  double log_remaining = 0;
  for (const int user : users) {
    chain.job.checkpoint();
    const List list = chain.list_of_user(user);
    double* const gaps = space.gaps_for(list);
    space.weights.start_race(chain.catalogue, list, space.race);
    space.race.expect_gaps(gaps);
    space.tally.add(list, gaps, 1);
    log_remaining += space.race.log_remaining();
  }
  return {space.weights.carry_over(space.tally.finish()), log_remaining};
}

// The density of proposing the weights of `to` from the surrogate `from`, without the powers of
// the weights, which cancel against the posterior's. Both have their cells in one order.
double log_proposal(const Chain& chain, const Cluster& from, const Cluster& to) {
  double all_shapes = from.pooled_items(chain.catalogue) * chain.beta;
  double log_rates = all_shapes * std::log(from.pool_exposure);
  double scaled_total = to.pool * from.pool_exposure;
  for (int k = 0; k < count_of(from.cells); ++k) {
    const double shape = chain.beta + from.cells[k].picks;
    all_shapes += shape;
    log_rates += shape * std::log(from.cells[k].exposure);
    scaled_total += to.cells[k].weight * from.cells[k].exposure;
  }
  return log_rates - all_shapes * std::log(scaled_total);
}

// Algorithm 3. The paper starts it from random weights, but a few steps from there do not leave
// the posterior invariant. It starts here from the cluster's present weights.
Cluster draw_cluster_weights(Chain& chain, const Cluster& cluster, const std::vector<int>& users) {
  Surrogate present = fit_surrogate(chain, cluster, users);
  const int n_steps =
      users.size() > 1 && !present.cluster.cells.empty() ? chain.settings.paper_steps : 0;
  for (int step = 0; step < n_steps; ++step) {
    Cluster candidate = present.cluster;
    candidate.unit = 0;
    draw_weights(candidate, chain.catalogue, chain.beta, chain.rng);
    redraw_total(candidate, chain.catalogue, chain.beta, chain.rng);
    Surrogate proposed = fit_surrogate(chain, candidate, users);
    const double log_ratio = present.log_remaining - proposed.log_remaining +
                             log_proposal(chain, proposed.cluster, present.cluster) -
                             log_proposal(chain, present.cluster, proposed.cluster);
    if (chain.rng.accept(log_ratio)) present = std::move(proposed);
  }
  return std::move(present.cluster);
}

// The paper takes beta as given. To learn it: beta given the Dirichlet weights.
void draw_beta_from_weights(Chain& chain) {
  if (!chain.settings.learn_beta) return;
  LogProduct cell_weights;
  for (const Cluster& cluster : chain.clusters) {
    for (const Cell& cell : cluster.cells) cell_weights.multiply(cell.weight);
  }
  const auto log_density = [&](const double log_beta) {
    const double beta = std::exp(log_beta);
    double total = chain.settings.log_beta_prior(log_beta) + beta * cell_weights.log();
    for (const Cluster& cluster : chain.clusters) {
      total += log_gamma_function(chain.catalogue.n_items * beta) -
               count_of(cluster.cells) * log_gamma_function(beta);
      const double pool_shape = cluster.pooled_items(chain.catalogue) * beta;
      if (pool_shape > 0) {
        total += pool_shape * std::log(floored(cluster.pool)) - log_gamma_function(pool_shape);
      }
    }
    return total;
  };
  chain.beta = std::exp(slice_sample(std::log(chain.beta), 1, log_density, chain.rng));
}

}  // namespace

void start_paper_chain(Chain& chain) {
  const bool has_labels = !chain.label.empty();
  const int limit = chain.prior.most_clusters;
  const int n_clusters = limit > 0 ? limit : chain.settings.paper_start;
  while (count_of(chain.label) < chain.data.n_users()) {
    chain.label.push_back(chain.rng.below(std::min(n_clusters, chain.data.n_users())));
  }
  if (has_labels || chain.settings.learn_beta) {
    refit_clusters(chain);
    resume_paper_chain(chain);
    return;
  }
  chain.clusters.resize(*std::max_element(chain.label.begin(), chain.label.end()) + 1);
  for (const int c : chain.label) ++chain.clusters[c].size;
  chain.drop_empty_clusters();
  for (Cluster& cluster : chain.clusters) {
    cluster.pool = 1;
    spell_out_weights(chain, cluster);
  }
}

void resume_paper_chain(Chain& chain) { draw_all_weights(chain); }

void pause_paper_chain(Chain& chain) {
  for (Cluster& cluster : chain.clusters)
    redraw_total(cluster, chain.catalogue, chain.beta, chain.rng);
  draw_times(chain);
}

double paper_sweep(Chain& chain) {
  const double log_likelihood = draw_labels(chain);
  const std::vector<std::vector<int>> members = chain.members();
  for (int c = 0; c < chain.n_clusters(); ++c) {
    chain.clusters[c] = draw_cluster_weights(chain, chain.clusters[c], members[c]);
  }
  draw_alpha(chain);
  draw_beta_from_weights(chain);
  return log_likelihood;
}

}  // namespace dppl
