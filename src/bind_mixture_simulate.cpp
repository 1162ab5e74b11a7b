// R bindings of the simulator.
#include <Rcpp.h>

#include "bind_common.h"
#include "mixture/posterior/simulate.h"

namespace mixture = dppl::mixture;

// `weights` has the columns component, item and weight. All other items of component c log_prob
// other[c].
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_simulate_lists(const Rcpp::List& weights, const Rcpp::NumericVector& other,
                                       const double n_items, SEXP component_of_user,
                                       const std::vector<int>& lengths, const double seed,
                                       const int threads) {
  const Rcpp::IntegerVector component = weights["cluster"];
  const Rcpp::NumericVector item = weights["item"];
  const Rcpp::NumericVector weight = weights["weight"];
  std::vector<std::vector<mixture::ListSampler::OwnWeight>> own(other.size());
  for (R_xlen_t row = 0; row < component.size(); ++row) {
    own[component[row] - 1].push_back({static_cast<std::int64_t>(item[row]) - 1, weight[row]});
  }
  std::vector<mixture::ListSampler> samplers;
  for (R_xlen_t c = 0; c < other.size(); ++c) {
    samplers.emplace_back(std::move(own[c]), other[c], static_cast<std::int64_t>(n_items));
  }

  const std::vector<int> labels = from_one_based(component_of_user);
  Rcpp::NumericVector items(
      Rcpp::no_init(std::accumulate(lengths.begin(), lengths.end(), R_xlen_t{0})));
  double* const first = items.begin();
  run_interruptibly([&](const dppl::Job& job) {
    mixture::simulate_lists(samplers, labels, lengths, read_seed(seed), threads, job, first);
  });
  for (double& number : items) ++number;
  return items;
}
