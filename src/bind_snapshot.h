#pragma once

#include <Rcpp.h>

#include "bind_common.h"
#include "mixture/snapshot.h"

inline Rcpp::List write_snapshot(const dppl::Snapshot& snapshot) {
  using Rcpp::_;
  return Rcpp::List::create(_["alpha"] = snapshot.alpha, _["beta"] = snapshot.beta,
                            _["size"] = snapshot.size, _["n_cells"] = snapshot.n_cells,
                            _["unit"] = snapshot.unit, _["pool_exposure"] = snapshot.pool_exposure,
                            _["item"] = to_one_based(snapshot.item), _["picks"] = snapshot.picks,
                            _["exposure"] = snapshot.exposure);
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
