// R bindings of the simulator.
#include <Rcpp.h>

#include "bind_common.h"
#include "mixture/simulate.h"

// `weights` has the columns cluster, item and weight. All other items of cluster c weigh other[c].
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_simulate_lists(const Rcpp::List& weights, const Rcpp::NumericVector& other,
                                       const double n_items, SEXP cluster_of_user,
                                       const std::vector<int>& lengths, const double seed,
                                       const int threads) {
  const Rcpp::IntegerVector cluster = weights["cluster"];
  const Rcpp::NumericVector item = weights["item"];
  const Rcpp::NumericVector weight = weights["weight"];
  std::vector<std::vector<dppl::ListSampler::OwnWeight>> own(other.size());
  for (R_xlen_t row = 0; row < cluster.size(); ++row) {
    own[cluster[row] - 1].push_back({static_cast<std::int64_t>(item[row]) - 1, weight[row]});
  }
  std::vector<dppl::ListSampler> samplers;
  for (R_xlen_t c = 0; c < other.size(); ++c) {
    samplers.emplace_back(std::move(own[c]), other[c], static_cast<std::int64_t>(n_items));
  }

  const std::vector<int> labels = from_one_based(cluster_of_user);
  Rcpp::NumericVector items(
      Rcpp::no_init(std::accumulate(lengths.begin(), lengths.end(), R_xlen_t{0})));
  double* const first = items.begin();
  run_interruptibly([&](const dppl::Job& job) {
    dppl::simulate_lists(samplers, labels, lengths, read_seed(seed), threads, job, first);
  });
  for (double& number : items) ++number;
  return items;
}
