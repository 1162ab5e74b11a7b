#include "mixture/panel/user_posterior.h"

#include <cmath>
#include <cstddef>

namespace dppl::mixture::panel {

Draw::Draw(const Posterior& posterior, const int snapshot, const int n_items)
    : panel(posterior.snapshots[snapshot].panel),
      shares(posterior.component_shares(snapshot)),
      clusters(posterior.clusters[snapshot]),
      cluster_shares(posterior.cluster_shares(snapshot)),
      columns(n_items, count_of(shares)) {
  clusters.push_back(posterior.n_clusters);
  std::vector<Component> components = posterior.components(snapshot, true);
  const double beta = posterior.snapshots[snapshot].beta;
  Rng rng(~posterior.seed, snapshot);
  for (int c = 0; c < count_of(components); ++c) {
    split_pool(components[c], n_items, posterior.model, beta, rng);
    columns.set(c, components[c]);
  }
  columns.set(count_of(components), draw_from_prior(n_items, posterior.model, beta, rng));
}

void Draw::user_shares(const Covariates& covariates, const int row, const int snapshot,
                       std::vector<double>& result) const {
  result = shares;
  if (covariates.is_empty()) return;
  std::vector<double> factors;
  covariates.tilt(row, snapshot, cluster_shares, factors);
  for (std::size_t c = 0; c < result.size(); ++c) result[c] *= factors[clusters[c]];
}

void UserPosterior::start(const int user, const Draw& draw, const std::vector<double>& shares,
                          UserState& state, Rng& rng) {
  state.weights.resize(data_.cells.size(user));
  if (!draw.panel.is_personal()) return;
  const int* const entries = data_.lists.item.data() + data_.first_entry(user);
  if (data_.has_ties) state.order.assign(entries, entries + data_.n_entries(user));
  // Equal weights favour no component.
  state.weights.assign(state.weights.size(), 1 / data_.model.n_items);
  state.exposures.resize(state.weights.size());
  sampler_.draw(user, state.weights.data(), draw.panel.theta, state.order.data(),
                state.exposures.data(), rng);
  for (int i = 0; i < Options::kUserWarmup; ++i) sweep(user, draw, shares, state, rng);
}

std::vector<double>& UserPosterior::log_likelihoods(const int user, const Draw& draw,
                                                    const UserState& state) {
  if (draw.panel.is_personal())
    return scores_.score(draw.columns, user, state.exposures.data(), draw.panel.kappa);
  const double theta = draw.panel.theta;
  exact_.assign(draw.columns.width(),
                data_.n_draws[user] > 0 ? data_.n_draws[user] * std::log(theta * theta - 1) : 0);
  for (int list = data_.first_list[user]; list < data_.first_list[user + 1]; ++list)
    add_exact_log_likelihoods(user, list, draw);
  return exact_;
}

void UserPosterior::add_exact_log_likelihoods(const int user, const int list, const Draw& draw) {
  const List cells = data_.lists[list];
  const int n_chosen = data_.shapes[list].n_chosen;
  tie_starts_.assign(1, 0);
  while (tie_starts_.back() < n_chosen)
    tie_starts_.push_back(end_of_tie(data_.lists.ties(list), n_chosen, tie_starts_.back()));
  list_weights_.resize(n_chosen);
  for (int c = 0; c < count_of(draw.shares); ++c) {
    const auto weight = [&](const int k) {
      return draw.columns.weights()[data_.cells[user].item[cells.item[k]]][c];
    };
    for (int k = 0; k < n_chosen; ++k) list_weights_[k] = weight(k);
    double left = 0;
    for (int k = n_chosen; k < cells.size; ++k) left += weight(k);
    if (cells.size == 2) left *= draw.panel.theta;
    exact_[c] += tie_probability_.log_prob({list_weights_.data(), 1}, 0, tie_starts_, left);
  }
}

void UserPosterior::advance(const int user, const Draw& draw, const int component, UserState& state,
                            Rng& rng) {
  const List items = data_.cells[user];
  const int* const n_chosen = data_.n_chosen.data() + data_.first_cell(user);
  const double kappa = draw.panel.kappa;
  for (int cell = 0; cell < items.size; ++cell) {
    const double weight = draw.columns.weights()[items.item[cell]][component];
    state.weights[cell] =
        kappa > 0
            ? floored(rng.gamma(kappa + n_chosen[cell]) / (kappa / weight + state.exposures[cell]))
            : weight;
  }
  if (kappa > 0)
    sampler_.draw(user, state.weights.data(), draw.panel.theta, state.order.data(),
                  state.exposures.data(), rng);
}

void UserPosterior::sweep(const int user, const Draw& draw, const std::vector<double>& shares,
                          UserState& state, Rng& rng) {
  std::vector<double>& sums = log_likelihoods(user, draw, state);
  to_running_sums(sums, shares);
  advance(user, draw, rng.from_running_sums(sums.data(), count_of(shares)), state, rng);
}

}  // namespace dppl::mixture::panel
