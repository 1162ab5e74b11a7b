#include "bind_ccrm_draws.h"

#include "bind_common.h"
#include "bind_floats.h"

namespace {

Rcpp::IntegerVector write_floats(const Eigen::MatrixXf& values) {
  Rcpp::IntegerVector bits = write_bits(values.data(), values.size());
  bits.attr("dim") = Rcpp::Dimension(values.rows(), values.cols());
  return bits;
}

}  // namespace

dppl::ccrm::MatrixView view_floats(SEXP bits) {
  check_intact(Rf_isMatrix(bits) == TRUE);
  return {view_bits<float>(bits, Rf_xlength(bits)), Rf_nrows(bits), Rf_ncols(bits)};
}

Rcpp::RObject write_weights(const dppl::ccrm::Weights& weights) {
  if (weights.rank() == 0) return R_NilValue;
  return Rcpp::wrap(Rcpp::List::create(Rcpp::Named("users") = write_floats(weights.users),
                                       Rcpp::Named("items") = write_floats(weights.items)));
}

dppl::ccrm::WeightsView view_weights(SEXP x) {
  if (Rf_isNull(x) == TRUE) return dppl::ccrm::view_of({});
  check_intact(TYPEOF(x) == VECSXP);
  const Rcpp::List parts(x);
  dppl::ccrm::WeightsView view{view_floats(parts["users"]), view_floats(parts["items"])};
  check_intact(view.users.rows() == view.items.rows() && view.rank() > 0);
  return view;
}

std::vector<int> read_numbers(SEXP numbers, const Eigen::Index n) {
  std::vector<int> read = from_one_based(numbers);
  check_intact(std::all_of(read.begin(), read.end(), [n](const int i) { return i >= 0 && i < n; }));
  return read;
}

Rcpp::List write_parameters(const dppl::ccrm::Parameters& parameters) {
  using Rcpp::Named;
  return Rcpp::List::create(
      Named("alpha") = parameters.alpha, Named("sigma") = parameters.sigma,
      Named("activity_shape") = parameters.activity_shape,
      Named("user_shape") = parameters.user_shape, Named("item_shape") = parameters.item_shape,
      Named("user_total") = parameters.user_total, Named("interest") = parameters.interest,
      Named("tilt") = parameters.tilt);
}

dppl::ccrm::Parameters read_parameters(SEXP x) {
  const Rcpp::List parts(x);
  dppl::ccrm::Parameters read{parts["alpha"],      parts["sigma"],      parts["activity_shape"],
                              parts["tilt"],       parts["user_shape"], parts["item_shape"],
                              parts["user_total"], parts["interest"]};
  const std::size_t rank = read.interest.size();
  check_intact(rank > 0 && read.user_total.size() == rank &&
               read.user_shape.size() == read.item_shape.size() &&
               read.item_shape.size() == (rank == 1 && read.item_shape.empty() ? 0 : rank));
  return read;
}
