// R bindings of the summaries of partitions.
#include <Rcpp.h>

#include "bind_common.h"
#include "mixture/posterior/partitions.h"

namespace mixture = dppl::mixture;

// [[Rcpp::export(rng = false)]]
double cpp_variation_of_information(const Rcpp::IntegerVector& a, const Rcpp::IntegerVector& b) {
  return mixture::variation_of_information(a.begin(), b.begin(), dppl::count_of(a));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_estimate_partition(const Rcpp::List& draws, SEXP first_choices, const int threads) {
  std::vector<const int*> labels;
  for (SEXP draw : draws) labels.push_back(INTEGER_RO(draw));
  const int n_users = Rf_length(draws[0]);
  const int* const choices = Rf_isNull(first_choices) == TRUE ? nullptr : INTEGER_RO(first_choices);
  mixture::PartitionEstimate estimate;
  run_interruptibly([&](const dppl::Job& job) {
    estimate = mixture::estimate_partition(labels, n_users, choices, threads, job);
  });
  return Rcpp::List::create(Rcpp::Named("label") = estimate.label,
                            Rcpp::Named("probability") = estimate.probability,
                            Rcpp::Named("matches") = estimate.matches);
}
