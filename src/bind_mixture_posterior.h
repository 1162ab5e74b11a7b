#pragma once

#include <Rcpp.h>

#include "bind_common.h"
#include "bind_mixture_draws.h"
#include "mixture/panel/predict.h"
#include "mixture/posterior/predict.h"

inline mixture::Posterior read_posterior(const Rcpp::List& x) {
  mixture::Posterior posterior;
  posterior.model = {x["n_items"], x["subsets"]};
  posterior.n_known = x["n_known"];
  posterior.max_components = x["max_components"];
  posterior.seed = read_seed(x["seed"]);
  posterior.n_clusters = x["n_clusters"];
  for (SEXP snapshot : Rcpp::as<Rcpp::List>(x["snapshots"])) {
    posterior.snapshots.push_back(read_snapshot(snapshot, posterior.n_known));
  }
  for (SEXP clusters : Rcpp::as<Rcpp::List>(x["clusters"])) {
    posterior.clusters.push_back(from_one_based(clusters));
  }
  check_intact(!posterior.snapshots.empty() &&
               posterior.clusters.size() == posterior.snapshots.size());
  for (std::size_t s = 0; s < posterior.clusters.size(); ++s) {
    check_intact(posterior.clusters[s].size() == posterior.snapshots[s].size.size());
    for (const int cluster : posterior.clusters[s])
      check_intact(cluster >= 0 && cluster < posterior.n_clusters);
  }
  return posterior;
}

// The view lasts as long as `posterior`.
inline mixture::Covariates view_covariates(const Rcpp::List& posterior, const int n_rows) {
  if (!posterior.containsElementNamed("design")) return {};
  const Rcpp::NumericMatrix design = posterior["design"];
  const Rcpp::NumericVector coefficients = posterior["coefficients"];
  const R_xlen_t n_vectors =
      Rf_xlength(posterior["snapshots"]) * Rcpp::as<int>(posterior["n_clusters"]);
  check_intact(TYPEOF(posterior["design"]) == REALSXP &&
               TYPEOF(posterior["coefficients"]) == REALSXP && design.ncol() == n_rows &&
               coefficients.size() == n_vectors * design.nrow());
  return {design.nrow(), design.begin(), coefficients.begin()};
}

// What R may keep between calls, as the field `kept` of its posterior.
struct KeptPosterior {
  mixture::Posterior posterior;
  std::optional<mixture::Predictive> predictive;
};

// Calls work(prediction, job) with the kind of prediction that the fit and the data need.
template <typename Work>
void predict(const Rcpp::List& posterior, const Rcpp::List& data, const int threads,
             const Work& work) {
  KeptPosterior own;
  const bool is_kept = posterior.containsElementNamed("kept");
  if (!is_kept) own.posterior = read_posterior(posterior);
  KeptPosterior& core =
      is_kept ? *Rcpp::as<Rcpp::XPtr<KeptPosterior>>(posterior["kept"]).checked_get() : own;
  const dppl::Orderings core_data = read_orderings_object(data);
  const mixture::Covariates covariates = view_covariates(posterior, count_user_rows(data));
  const mixture::PanelParameters& panel = core.posterior.snapshots[0].panel;
  const bool is_panel = panel.is_personal() || panel.has_draws() || !core_data.user_start.empty();
  run_interruptibly([&](const dppl::Job& job) {
    const mixture::Prediction task{core.posterior, core_data, covariates,
                                   threads,        job,       core.predictive};
    if (is_panel) {
      work(mixture::panel::Prediction(task), job);
    } else {
      work(task, job);
    }
  });
}
