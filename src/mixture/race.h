#pragma once

#include <utility>
#include <vector>

#include "common/huge_page_vector.h"
#include "common/lists.h"
#include "common/random/rng.h"
#include "common/simd/vectors.h"
#include "mixture/cluster.h"

namespace dppl {

// A Plackett-Luce list is the finishing order of a race in which item j arrives after an
// Exp(w_j) time. This holds one list's weights in one cluster, and draws the race's latent times.
class Race {
 public:
  // Takes weight_of(k) for each entry, from the last to the first, and returns the weights' sum.
  template <typename WeightOf>
  double enter(const Catalogue& catalogue, const List list, const WeightOf& weight_of) {
    prepare(catalogue, list);
    double* const weights = weight_.data();
    double* const listed_from = listed_from_.data();
    double listed = 0;
    int k = list.size - 1;
    // In pairs, so that each addition to the running sum has half as many to wait for.
    for (; k > 0; k -= 2) {
      const double later = weight_of(k);
      const double earlier = weight_of(k - 1);
      weights[k] = later;
      weights[k - 1] = earlier;
      listed_from[k] = listed + later;
      listed_from[k - 1] = listed += later + earlier;
    }
    if (k == 0) listed_from[0] = listed += weights[0] = weight_of(0);
    return listed;
  }

  // Follows enter(): the mass of the unlisted items, which subsets ignore.
  void set_rest(const double rest) { rest_ = subsets_ ? 0 : rest; }

  double weight(const int k) const { return weight_[k]; }

  // The sum, over the stages, of log(remaining mass).
  double log_remaining() const;

  // Each stage's time, summed over `n_users` users: Gamma(n_users, remaining mass).
  void draw_gaps(int n_users, double* gaps, Rng& rng) const;

  // Each stage's expected time.
  void expect_gaps(double* gaps) const;

  // Draws the order inside each tie, and the times that go with it, given one user's `gaps`.
  // The race is then over: enter the list again before any other use.
  void reorder_ties(int* items, const char* tied, double* gaps, Rng& rng);

 private:
  void prepare(const Catalogue& catalogue, List list);
  void sort_arrivals();
  double remaining(const int k) const { return listed_from_[k] + rest_; }

  int size_ = 0;
  int stages_ = 0;
  bool subsets_ = false;
  std::vector<double> weight_;
  std::vector<double> listed_from_;  // The sum of the weights from each entry on.
  double rest_ = 0;
  std::vector<std::pair<double, int>> arrivals_;
  std::vector<std::pair<double, int>> unsorted_;
  std::vector<int> bucket_starts_;
};

// One cluster's weights by item number.
class WeightLookup {
 public:
  explicit WeightLookup(const int n_items) : weight_(n_items) {}

  // The cluster must outlive its use here, and have a cell for each item that is asked for.
  void load(const Cluster& cluster);

  DPPL_PREFETCH void prefetch(const int item) const { __builtin_prefetch(&weight_[item]); }

  void start_race(const Catalogue& catalogue, List list, Race& race);

  // Gives the loaded weights to a new tally of the same cluster, and unloads them. The weights of
  // items that no member lists any longer go back to the pool.
  Cluster carry_over(Cluster tallied);

 private:
  double sum_unlisted(List list, const Race& race);

  const Cluster* cluster_ = nullptr;
  double total_ = 0;
  HugePageVector<double> weight_;
};

// The total minus a list's weights is trusted while the list's last stage has this much mass.
constexpr double kTrustedMass = 1e-8;

}  // namespace dppl
