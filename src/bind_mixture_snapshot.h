#pragma once

#include <Rcpp.h>

#include "bind_common.h"
#include "mixture/model/snapshot.h"

namespace mixture = dppl::mixture;

inline Rcpp::List write_snapshot(const mixture::Snapshot& snapshot) {
  return Rcpp::List::create(
      Rcpp::Named("alpha") = snapshot.alpha, Rcpp::Named("beta") = snapshot.beta,
      Rcpp::Named("size") = snapshot.size, Rcpp::Named("n_cells") = snapshot.n_cells,
      Rcpp::Named("prior_rate") = snapshot.prior_rate,
      Rcpp::Named("pool_exposure") = snapshot.pool_exposure,
      Rcpp::Named("item") = to_one_based(snapshot.item), Rcpp::Named("count") = snapshot.count,
      Rcpp::Named("exposure") = snapshot.exposure);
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
                             x["exposure"]};
  snapshot.check(n_known);
  return snapshot;
}
