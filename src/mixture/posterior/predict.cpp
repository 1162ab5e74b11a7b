#include "mixture/posterior/predict.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "common/parallel/parallel_for.h"
#include "mixture/posterior/membership.h"
#include "mixture/posterior/next_items.h"

namespace dppl::mixture {
namespace {

// In a large catalogue, most weights rest on a choice or two. Their means then predict far better
// than any affordable number of draws would.
const Predictive& predictive_of(const Prediction& task) {
  if (task.predictive.has_value()) return *task.predictive;
  return task.predictive.emplace(task.posterior, task.posterior.is_small(), task.threads, task.job);
}

// Calls visit(list, membership, worker) for every list, on threads.
template <typename Visit>
void for_each_list(const Prediction& task, const Predictive& predictive, const Visit& visit) {
  constexpr int kBlock = 16;
  const Lists& lists = task.data.lists;
  std::vector<Membership> memberships(task.threads, {predictive, PlackettLuce(task.data)});
  std::vector<std::vector<double>> shares(task.covariates.is_empty() ? 0
                                                                     : predictive.n_snapshots());
  for (int s = 0; s < count_of(shares); ++s) shares[s] = task.posterior.cluster_shares(s);
  parallel_for((lists.count() + kBlock - 1) / kBlock, task.threads,
               [&](const int block, const int worker) {
                 std::vector<double> factors;
                 for (int list = block * kBlock;
                      list < std::min((block + 1) * kBlock, lists.count()); ++list) {
                   task.job.checkpoint();
                   memberships[worker].score(lists[list], lists.ties(list));
                   for (int s = 0; s < count_of(shares); ++s) {
                     task.covariates.tilt(list, s, shares[s], factors);
                     memberships[worker].tilt(s, factors);
                   }
                   visit(list, memberships[worker], worker);
                 }
               });
}

}  // namespace

void Prediction::log_probabilities(double* const by_list) const {
  for_each_list(*this, predictive_of(*this),
                [&](const int list, const Membership& membership, int /*worker*/) {
                  double total = -kInfinity;
                  for (const double term : membership.log_probabilities())
                    total = log_sum_exp(total, term);
                  by_list[list] = std::min(total - std::log(count_of(posterior.snapshots)), 0.0);
                });
}

void Prediction::cluster_probabilities(double* const matrix) const {
  const Predictive& mixtures = predictive_of(*this);
  std::vector<std::vector<double>> sums(threads);
  for_each_list(*this, mixtures,
                [&](const int list, const Membership& membership, const int worker) {
                  sums[worker].assign(posterior.n_clusters + 1, 0);
                  for (int g = 0; g < count_of(mixtures.components); ++g) {
                    sums[worker][mixtures.components[g].cluster] += membership.probabilities()[g];
                  }
                  for (std::size_t cluster = 0; cluster < sums[worker].size(); ++cluster) {
                    matrix[cluster * data.lists.count() + list] =
                        sums[worker][cluster] / mixtures.n_snapshots();
                  }
                });
}

void Prediction::pointwise_log_likelihoods(double* const matrix) const {
  const Predictive mixtures(posterior, true, threads, job);
  for_each_list(*this, mixtures, [&](const int list, const Membership& membership, int /*worker*/) {
    const std::vector<double>& column = membership.log_probabilities();
    std::copy(column.begin(), column.end(), matrix + column.size() * list);
  });
}

std::vector<std::vector<Scored>> Prediction::next_items(const std::vector<int>& candidates,
                                                        const int n) const {
  const Predictive& mixtures = predictive_of(*this);
  std::vector<char> allowed(posterior.n_known);
  for (const int item : candidates) allowed[item] = 1;
  std::vector<NextItems> finders(threads, {mixtures, candidates, allowed});
  std::vector<std::vector<Scored>> best(data.lists.count());
  for_each_list(*this, mixtures,
                [&](const int list, const Membership& membership, const int worker) {
                  best[list] = finders[worker].best(data.lists[list], membership, n);
                });
  return best;
}

void Prediction::draw_user_weights(const std::vector<int>& items,
                                   const UserDrawVisitor& visit_user) const {
  const Predictive mixtures(posterior, true, threads, job);
  const std::size_t n_items = items.size();
  std::vector<double> by_component;
  for (const PredictiveComponent& component : mixtures.components)
    by_component.insert(by_component.end(), n_items, component.pooled_weight);
  for (std::size_t k = 0; k < n_items; ++k) {
    for (const auto& [component, weight] : mixtures.row(items[k]))
      by_component[component * n_items + k] = weight;
  }

  const int per_snapshot = (Options::kUserDraws - 1) / mixtures.n_snapshots() + 1;
  const std::vector<double> thetas(static_cast<std::size_t>(per_snapshot) * mixtures.n_snapshots(),
                                   1);
  for_each_list(*this, mixtures, [&](const int list, const Membership& membership, int /*worker*/) {
    // Steps of the golden ratio spread the components that are drawn more evenly than chance
    // would.
    constexpr double kGoldenStep = 0.6180339887498949;
    std::vector<double> weights(n_items * thetas.size());
    for (int draw = 0; draw < count_of(thetas); ++draw) {
      const int snapshot = draw / per_snapshot;
      int g = mixtures.first_component[snapshot];
      double left = std::fmod((draw + 1) * kGoldenStep, 1) - membership.probabilities()[g];
      while (left > 0 && g + 1 < mixtures.first_component[snapshot + 1])
        left -= membership.probabilities()[++g];
      for (std::size_t k = 0; k < n_items; ++k)
        weights[k * thetas.size() + draw] = by_component[g * n_items + k];
    }
    visit_user(list, {std::move(weights), thetas});
  });
}

LikelihoodUpdate Prediction::cluster_likelihoods() const {
  return [this](const int snapshot, const Covariates& /*current*/, ClusterLikelihoods& clusters,
                Rng& /*rng*/) {
    if (std::exchange(clusters.snapshot, snapshot) == snapshot) return;
    const Posterior one{posterior.model,
                        posterior.n_known,
                        posterior.max_components,
                        posterior.seed + snapshot,
                        {posterior.snapshots[snapshot]},
                        {posterior.clusters[snapshot]},
                        posterior.n_clusters};
    const Predictive mixtures(one, true, 1, job);
    const std::size_t n_clusters = posterior.n_clusters;
    clusters.shares = one.cluster_shares(0);
    clusters.likelihoods.assign(n_clusters * data.lists.count(), 0);
    for_each_list({one, data, {}, 1, job, predictive}, mixtures,
                  [&](const int list, const Membership& membership, int /*worker*/) {
                    for (int c = 0; c < count_of(one.clusters[0]); ++c) {
                      const int cluster = one.clusters[0][c];
                      clusters.likelihoods[list * n_clusters + cluster] +=
                          floored(membership.probabilities()[c]) / clusters.shares[cluster];
                    }
                  });
  };
}

}  // namespace dppl::mixture
