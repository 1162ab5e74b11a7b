#pragma once

#include <vector>

#include "mixture/covariates/covariates.h"
#include "mixture/panel/columns.h"
#include "mixture/panel/exposures.h"
#include "mixture/plackett_luce/tie_probability.h"
#include "mixture/posterior/predictive.h"

namespace dppl::mixture::panel {

// One snapshot with drawn weights. Its last component is from the prior, and stands for new ones.
struct Draw {
  Draw(const Posterior& posterior, int snapshot, int n_items);

  // The components' shares for a user with this row of covariates.
  void user_shares(const Covariates& covariates, int row, int snapshot,
                   std::vector<double>& result) const;

  PanelParameters panel;
  std::vector<double> shares;
  std::vector<int> clusters;
  std::vector<double> cluster_shares;
  Columns columns;
};

// Where one user's own Gibbs sampler stands.
struct UserState {
  std::vector<double> weights;  // By cell.
  std::vector<double> exposures;
  std::vector<int> order;
};

// One user's label and weights, given a draw of everything else.
class UserPosterior {
 public:
  explicit UserPosterior(const Data& data) : data_(data), sampler_(data), scores_(data) {}

  // With personal weights, runs the user's sampler through its warm-up.
  void start(int user, const Draw& draw, const std::vector<double>& shares, UserState& state,
             Rng& rng);

  // By component: the log probability of the lists. With personal weights it is their joint density
  // with the latent times, up to a constant.
  std::vector<double>& log_likelihoods(int user, const Draw& draw, const UserState& state);

  // Draws the user's weights in that component, and with personal weights the latent times.
  void advance(int user, const Draw& draw, int component, UserState& state, Rng& rng);

  // Draws the component too.
  void sweep(int user, const Draw& draw, const std::vector<double>& shares, UserState& state,
             Rng& rng);

 private:
  void add_exact_log_likelihoods(int user, int list, const Draw& draw);

  const Data& data_;
  ExposureSampler sampler_;
  ColumnScores scores_;
  std::vector<double> exact_;
  std::vector<double> list_weights_;
  std::vector<int> tie_starts_;
  TieProbability tie_probability_;
};

}  // namespace dppl::mixture::panel
