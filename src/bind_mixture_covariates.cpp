// R bindings of the regression of the clusters on covariates.
#include <Rcpp.h>

#include "bind_mixture_posterior.h"
#include "mixture/covariates/regression.h"

namespace {

// The view lasts as long as `x`, whose `values` have a column for each row of the design.
mixture::Design view_design(const Rcpp::List& x) {
  const Rcpp::NumericMatrix values = x["values"];
  mixture::Design design{values.begin(), from_one_based(x["term"]), x["counts"]};
  check_intact(TYPEOF(x["values"]) == REALSXP && values.nrow() == dppl::count_of(design.term) &&
               values.ncol() == dppl::count_of(design.counts));
  return design;
}

}  // namespace

// `design` has a row for each user of `data`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_regress_membership(const Rcpp::List& posterior, const Rcpp::List& data,
                                  const Rcpp::List& design, const int n_chains, const int threads) {
  const mixture::Design core_design = view_design(design);
  check_intact(dppl::count_of(core_design.counts) == count_user_rows(data));
  const mixture::RegressionPlan plan{
      posterior["n_clusters"], n_chains, Rf_length(posterior["snapshots"]) / n_chains,
      posterior["draws_per_snapshot"], read_seed(posterior["seed"]) + 1};
  mixture::RegressionDraws draws;
  predict(posterior, data, threads, [&](const auto& task, const dppl::Job& job) {
    draws = mixture::regress_membership(core_design, plan,
                                        [&] { return task.cluster_likelihoods(); }, {threads, job});
  });
  return Rcpp::List::create(Rcpp::Named("coefficients") = draws.coefficients,
                            Rcpp::Named("shares") = draws.shares,
                            Rcpp::Named("probabilities") = draws.probabilities);
}

// `levels` has a matrix for each variable, with a row for each of its columns in the design.
// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_adjusted_shares(const Rcpp::List& design, const Rcpp::List& levels,
                                        const Rcpp::List& draws, const int n_clusters,
                                        const int threads) {
  const mixture::Design core_design = view_design(design);
  const mixture::RegressionDraws core_draws{draws["coefficients"], draws["shares"], {}};
  std::vector<mixture::Variable> variables;
  int n_columns = 1;
  for (SEXP element : levels) {
    const Rcpp::NumericMatrix values(element);
    variables.push_back({n_columns, values.nrow(), {values.begin(), values.end()}});
    n_columns += values.nrow();
  }
  check_intact(n_columns == dppl::count_of(core_design.term));
  std::vector<double> result;
  run_interruptibly([&](const dppl::Job& job) {
    result =
        mixture::adjusted_shares(core_design, variables, core_draws, n_clusters, {threads, job});
  });
  return result;
}
