#include "mixture/panel/predict.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>

#include "common/parallel/execution_context.h"
#include "mixture/panel/particle_filter.h"
#include "mixture/panel/user_posterior.h"

namespace dppl::mixture::panel {
namespace {

// Every snapshot's draw, and what one thread needs to take a user through them.
class Users {
 public:
  Users(const mixture::Prediction& task, const Data& data) : task_(task), data_(data) {
    for (int s = 0; s < count_of(task.posterior.snapshots); ++s) {
      task.job.checkpoint();
      draws_.emplace_back(task.posterior, s, data.n_items);
    }
  }

  struct Worker {
    UserPosterior posterior;
    ParticleFilter filter;
    Rng rng;
    int user = 0;
    UserState state{};
    std::vector<std::vector<double>> shares{};  // By snapshot and component.
  };

  const std::vector<Draw>& draws() const { return draws_; }
  int n_samples(const int user) const { return samples_per_snapshot(user) * count_of(draws_); }

  template <typename Body>
  void for_each(const Body& body) const {
    const Rng rng(task_.posterior.seed, draws_.size());
    ExecutionContext{task_.threads, task_.job}.for_each(
        data_.n_users(),
        [&] {
          return Worker{UserPosterior(data_), {data_, draws_}, rng};
        },
        [&](const int user, Worker& worker) {
          worker.user = user;
          worker.rng = rng;
          worker.shares.resize(draws_.size());
          for (int s = 0; s < count_of(draws_); ++s)
            draws_[s].user_shares(task_.covariates, user, s, worker.shares[s]);
          body(worker);
        });
  }

  // Calls visit(draw, running sums of the components' probabilities, component) n_samples() times.
  // The worker's state then has the user's weights.
  template <typename Visit>
  void sample(Worker& worker, const Visit& visit) const {
    UserPosterior& posterior = worker.posterior;
    posterior.start(worker.user, draws_[0], worker.shares[0], worker.state, worker.rng);
    const int per_snapshot = samples_per_snapshot(worker.user);
    std::vector<double> sums;
    for (int s = 0; s < count_of(draws_); ++s) {
      const Draw& draw = draws_[s];
      // The times are still those of the snapshot before.
      if (draw.panel.is_personal())
        posterior.sweep(worker.user, draw, worker.shares[s], worker.state, worker.rng);
      for (int i = 0; i < per_snapshot; ++i) {
        if (i == 0 || draw.panel.is_personal()) {
          sums = posterior.log_likelihoods(worker.user, draw, worker.state);
          to_running_sums(sums, worker.shares[s]);
          sums.resize(draw.shares.size());
        }
        const int component = worker.rng.from_running_sums(sums.data(), count_of(sums));
        posterior.advance(worker.user, draw, component, worker.state, worker.rng);
        visit(draw, sums, component);
      }
    }
  }

  // Without personal weights.
  double log_likelihood(Worker& worker, const int snapshot) const {
    const std::vector<double>& terms =
        worker.posterior.log_likelihoods(worker.user, draws_[snapshot], worker.state);
    double total = -kInfinity;
    for (std::size_t c = 0; c < worker.shares[snapshot].size(); ++c)
      total = log_sum_exp(total, std::log(worker.shares[snapshot][c]) + terms[c]);
    return total;
  }

  // Each item's place among the user's cells, or -1.
  std::vector<int> cells_by_item(const int user) const {
    std::vector<int> places(data_.n_items, -1);
    for (int cell = 0; cell < data_.cells.size(user); ++cell)
      places[data_.cells[user].item[cell]] = cell;
    return places;
  }

 private:
  int samples_per_snapshot(const int user) const {
    // Most answers visit every item in each sample.
    const std::size_t cost = std::max<std::size_t>(data_.n_entries(user) + 1, data_.n_items);
    const double n_affordable = Options::kUserEntries / static_cast<double>(cost);
    const double n_wanted =
        std::clamp<double>(n_affordable, Options::kUserDraws, Options::kMaxUserDraws);
    return static_cast<int>(std::ceil(n_wanted / count_of(draws_)));
  }

  const mixture::Prediction& task_;
  const Data& data_;
  std::vector<Draw> draws_;
};

// Keeps every user's sampler, for one snapshot after another.
class AllUsers {
 public:
  AllUsers(const mixture::Prediction& task, const Data& data)
      : task_(task), data_(data), posterior_(data), states_(data.n_users()) {}

  void operator()(const int snapshot, const Covariates& current, ClusterLikelihoods& clusters,
                  Rng& rng) {
    const int former = std::exchange(clusters.snapshot, snapshot);
    if (former != snapshot)
      draw_ = std::make_shared<Draw>(task_.posterior, snapshot, data_.n_items);
    const Draw& draw = *draw_;
    if (former == snapshot && !draw.panel.is_personal()) return;
    const std::size_t n_clusters = task_.posterior.n_clusters;
    clusters.shares = draw.cluster_shares;
    clusters.likelihoods.assign(n_clusters * data_.n_users(), 0);
    // These users are in the snapshot's own components.
    std::vector<double> occupied = draw.shares;
    occupied.back() = 0;
    std::vector<double> shares;
    for (int user = 0; user < data_.n_users(); ++user) {
      task_.job.checkpoint();
      if (draw.panel.is_personal()) {
        draw.user_shares(current, user, 0, shares);
        shares.back() = 0;
        if (former < 0) posterior_.start(user, draw, shares, states_[user], rng);
        posterior_.sweep(user, draw, shares, states_[user], rng);
      }
      std::vector<double>& scores = posterior_.log_likelihoods(user, draw, states_[user]);
      to_relative_scores(scores, occupied);
      for (std::size_t c = 0; c + 1 < occupied.size(); ++c) {
        const int cluster = draw.clusters[c];
        clusters.likelihoods[user * n_clusters + cluster] +=
            occupied[c] * scores[c] / clusters.shares[cluster];
      }
    }
  }

 private:
  const mixture::Prediction& task_;
  const Data& data_;
  UserPosterior posterior_;
  std::vector<UserState> states_;
  std::shared_ptr<const Draw> draw_;
};

}  // namespace

Prediction::Prediction(const mixture::Prediction& task)
    : task_(task), data_(prepare_data(task.data, UserRows::kOnePerRow)) {}

void Prediction::log_probabilities(double* const by_user) const {
  const Users users(task_, data_);
  const int n_snapshots = count_of(users.draws());
  users.for_each([&](Users::Worker& worker) {
    double total = -kInfinity;
    if (users.draws()[0].panel.is_personal()) {
      total = worker.filter.log_probability(worker.user, worker.shares, worker.rng);
    } else {
      for (int s = 0; s < n_snapshots; ++s)
        total = log_sum_exp(total, users.log_likelihood(worker, s) - std::log(n_snapshots));
    }
    by_user[worker.user] = std::min(total, 0.0);
  });
}

void Prediction::pointwise_log_likelihoods(double* const matrix) const {
  const Users users(task_, data_);
  const std::size_t n_snapshots = users.draws().size();
  users.for_each([&](Users::Worker& worker) {
    for (int s = 0; s < count_of(users.draws()); ++s)
      matrix[worker.user * n_snapshots + s] = users.log_likelihood(worker, s);
  });
}

void Prediction::cluster_probabilities(double* const matrix) const {
  const Users users(task_, data_);
  users.for_each([&](Users::Worker& worker) {
    std::vector<double> means(task_.posterior.n_clusters + 1);
    users.sample(worker, [&](const Draw& draw, const std::vector<double>& sums, int /*component*/) {
      for (std::size_t c = 0; c < sums.size(); ++c)
        means[draw.clusters[c]] += (sums[c] - (c > 0 ? sums[c - 1] : 0)) / sums.back();
    });
    for (std::size_t k = 0; k < means.size(); ++k)
      matrix[k * data_.n_users() + worker.user] = means[k] / users.n_samples(worker.user);
  });
}

std::vector<std::vector<Scored>> Prediction::next_items(const std::vector<int>& candidates,
                                                        const int n) const {
  const Users users(task_, data_);
  const Orderings& orderings = task_.data;
  std::vector<std::vector<Scored>> best(data_.n_users());
  users.for_each([&](Users::Worker& worker) {
    std::vector<char> is_listed(data_.n_items);
    for (int list = orderings.first_list(worker.user); list < orderings.first_list(worker.user + 1);
         ++list) {
      for (const int item : orderings.lists[list]) is_listed[item] = 1;
    }
    if (std::all_of(candidates.begin(), candidates.end(),
                    [&](const int item) { return is_listed[item] != 0; }))
      return;
    const std::vector<int> cells = users.cells_by_item(worker.user);
    std::vector<double> weights(data_.n_items);
    std::vector<double> scores(data_.n_items);
    users.sample(
        worker, [&](const Draw& draw, const std::vector<double>& /*sums*/, const int component) {
          double unlabelled = data_.model.n_items > data_.n_items ? 1 : 0;
          double left = 0;
          for (int item = 0; item < data_.n_items; ++item) {
            const double shared = draw.columns.weights()[item][component];
            unlabelled -= shared;
            if (is_listed[item] == 0)
              left += weights[item] = cells[item] < 0 ? shared : worker.state.weights[cells[item]];
          }
          const double scale = 1 / (left + std::max(unlabelled, 0.0));
          for (const int item : candidates) scores[item] += scale * weights[item];
        });
    TopN top(n);
    for (const int item : candidates) {
      if (is_listed[item] == 0) top.offer({item, scores[item] / users.n_samples(worker.user)});
    }
    best[worker.user] = std::move(top).sorted();
  });
  return best;
}

void Prediction::draw_user_weights(const std::vector<int>& items,
                                   const UserDrawVisitor& visit_user) const {
  const Users users(task_, data_);
  users.for_each([&](Users::Worker& worker) {
    const std::size_t n_samples = users.n_samples(worker.user);
    const std::vector<int> cells = users.cells_by_item(worker.user);
    std::vector<double> weights(items.size() * n_samples);
    std::vector<double> thetas;
    // A stream of its own, so that the items asked for do not change the user's chain.
    Rng rng(task_.posterior.seed, users.draws().size() + 1);
    users.sample(worker,
                 [&](const Draw& draw, const std::vector<double>& /*sums*/, const int component) {
                   const double kappa = draw.panel.kappa;
                   for (std::size_t k = 0; k < items.size(); ++k) {
                     const int cell = cells[items[k]];
                     weights[k * n_samples + thetas.size()] =
                         cell >= 0 ? worker.state.weights[cell]
                                   : floored(draw.columns.weights()[items[k]][component] *
                                             (kappa > 0 ? rng.gamma(kappa) / kappa : 1));
                   }
                   thetas.push_back(draw.panel.theta);
                 });
    visit_user(worker.user, {std::move(weights), std::move(thetas)});
  });
}

LikelihoodUpdate Prediction::cluster_likelihoods() const { return AllUsers(task_, data_); }

}  // namespace dppl::mixture::panel
