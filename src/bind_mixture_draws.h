#pragma once

#include <Rcpp.h>

#include "bind_common.h"
#include "bind_floats.h"
#include "mixture/model/labels.h"
#include "mixture/model/sketch.h"
#include "mixture/model/snapshot.h"

namespace mixture = dppl::mixture;

inline Rcpp::List write_snapshot(const mixture::Snapshot& snapshot) {
  Rcpp::List x = Rcpp::List::create(
      Rcpp::Named("alpha") = snapshot.alpha, Rcpp::Named("beta") = snapshot.beta,
      Rcpp::Named("size") = snapshot.size, Rcpp::Named("n_cells") = snapshot.n_cells,
      Rcpp::Named("prior_rate") = snapshot.prior_rate,
      Rcpp::Named("pool_exposure") = snapshot.pool_exposure,
      Rcpp::Named("item") = to_one_based(snapshot.item), Rcpp::Named("count") = snapshot.count,
      Rcpp::Named("exposure") = snapshot.exposure);
  if (snapshot.panel.is_personal()) x.push_back(snapshot.panel.kappa, "kappa");
  if (snapshot.panel.has_draws()) x.push_back(snapshot.panel.theta, "theta");
  return x;
}

inline mixture::Snapshot read_snapshot(const Rcpp::List& x, const int n_known) {
  mixture::Snapshot snapshot{x["alpha"],
                             x["beta"],
                             x["size"],
                             x["n_cells"],
                             x["prior_rate"],
                             x["pool_exposure"],
                             from_one_based(x["item"]),
                             x["count"],
                             x["exposure"],
                             {}};
  if (x.containsElementNamed("kappa")) snapshot.panel.kappa = x["kappa"];
  if (x.containsElementNamed("theta")) snapshot.panel.theta = x["theta"];
  snapshot.check(n_known);
  return snapshot;
}

// An integer vector, with the attribute `run_length` if it is stored as runs.
inline Rcpp::IntegerVector write_labels(const mixture::Labels& labels) {
  Rcpp::IntegerVector x = Rcpp::wrap(labels.label);
  if (!labels.run_length.empty()) x.attr("run_length") = labels.run_length;
  return x;
}

// The view lasts as long as `x`.
inline mixture::LabelsView view_labels(SEXP x) {
  SEXP runs = Rf_getAttrib(x, Rf_install("run_length"));
  const auto size = static_cast<std::size_t>(Rf_xlength(x));
  return {view_bits<int>(x, size), Rf_isNull(runs) == TRUE ? nullptr : view_bits<int>(runs, size),
          size};
}

inline Rcpp::List write_sketch(const mixture::Sketch& sketch) {
  const auto bits = [](const std::vector<float>& x) { return write_bits(x.data(), x.size()); };
  return Rcpp::List::create(
      Rcpp::Named("share") = bits(sketch.share), Rcpp::Named("position") = bits(sketch.position),
      Rcpp::Named("item") = sketch.item, Rcpp::Named("weight") = bits(sketch.weight));
}
