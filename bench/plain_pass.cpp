// The speed unit P: one plain likelihood pass, in scalar C++ at R's default flags.
#include <Rcpp.h>

#include <cmath>

// `weights` is items seen by clusters, and `totals` is each cluster's mass over the catalogue.
// [[Rcpp::export]]
double plain_pass(const Rcpp::IntegerVector& items, const Rcpp::IntegerVector& starts,
                  const Rcpp::NumericMatrix& weights, const Rcpp::NumericVector& totals) {
  const int* const item = items.begin();
  const int* const start = starts.begin();
  const R_xlen_t n_users = starts.size() - 1;
  const R_xlen_t n_seen = weights.nrow();
  const int n_clusters = weights.ncol();
  double sum = 0;
  for (R_xlen_t user = 0; user < n_users; ++user) {
    for (int cluster = 0; cluster < n_clusters; ++cluster) {
      const double* const weight = weights.begin() + cluster * n_seen;
      double remaining = totals[cluster];
      for (int entry = start[user]; entry < start[user + 1]; ++entry) {
        const double w = weight[item[entry] - 1];
        sum += std::log(w / remaining);
        remaining -= w;
      }
    }
  }
  return sum;
}
