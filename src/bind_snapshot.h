#pragma once

#include <Rcpp.h>

#include "bind_common.h"
#include "mixture/snapshot.h"

inline Rcpp::List write_snapshot(const dppl::Snapshot& snapshot) {
  return Rcpp::List::create(
      Rcpp::Named("alpha") = snapshot.alpha, Rcpp::Named("beta") = snapshot.beta,
      Rcpp::Named("size") = snapshot.size, Rcpp::Named("n_cells") = snapshot.n_cells,
      Rcpp::Named("unit") = snapshot.unit, Rcpp::Named("pool_exposure") = snapshot.pool_exposure,
      Rcpp::Named("item") = to_one_based(snapshot.item), Rcpp::Named("picks") = snapshot.picks,
      Rcpp::Named("exposure") = snapshot.exposure);
}

inline dppl::Snapshot read_snapshot(const Rcpp::List& x, const int n_known) {
  dppl::Snapshot snapshot{x["alpha"],
                          x["beta"],
                          x["size"],
                          x["n_cells"],
                          x["unit"],
                          x["pool_exposure"],
                          from_one_based(x["item"]),
                          x["picks"],
                          x["exposure"]};
  snapshot.check(n_known);
  return snapshot;
}
