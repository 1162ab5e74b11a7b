#pragma once

#include <utility>
#include <vector>

#include "common/lists.h"
#include "common/random.h"
#include "mixture/cluster.h"

namespace dppl {

// A Plackett-Luce list is the finishing order of a race in which item j arrives after an
// Exp(w_j) time. This holds one list's weights in one cluster, and draws the race's latent times.
class Race {
 public:
  // Returns room for the list's weights. Fill it, then call start().
  double* enter(const Catalogue& catalogue, List list);

  // `rest` is the mass of the unlisted items, which subsets ignore.
  void start(double rest);

  double weight(const int k) const { return weight_[k]; }

  // The sum, over the stages, of log(remaining mass).
  double log_remaining() const;

  // The list's log probability.
  double log_likelihood() const;

  // Each stage's time, summed over `n_users` users: Gamma(n_users, remaining mass).
  void draw_gaps(int n_users, double* gaps, Rng& rng) const;

  // Each stage's expected time.
  void expect_gaps(double* gaps) const;

  // Draws the order inside each tie, and the times that go with it, given one user's `gaps`.
  // The race is then over: enter the list again before any other use.
  void reorder_ties(int* items, const char* tied, double* gaps, Rng& rng);

 private:
  int size_ = 0;
  int stages_ = 0;
  bool subsets_ = false;
  std::vector<double> weight_;
  std::vector<double> remaining_;  // At each entry and, last, after the list.
  std::vector<std::pair<double, int>> arrivals_;
};

// One cluster's weights by item number.
class WeightLookup {
 public:
  explicit WeightLookup(const int n_items) : weight_(n_items) {}

  // The cluster must outlive its use here, and have a cell for each item that is asked for.
  void load(const Cluster& cluster);

  void start_race(const Catalogue& catalogue, List list, Race& race);

  // Gives the loaded weights to a new tally of the same cluster, and unloads them. The weights of
  // items that no member lists any longer go back to the pool.
  Cluster carry_over(Cluster tallied);

 private:
  double sum_unlisted(List list, const Race& race);

  const Cluster* cluster_ = nullptr;
  double total_ = 0;
  std::vector<double> weight_;
};

// The total minus a list's weights is trusted while the list's last stage has this much mass.
constexpr double kTrustedMass = 1e-8;

}  // namespace dppl
