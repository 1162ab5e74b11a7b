#include "bind_common.h"

#include <algorithm>

#include "common/quantiles.h"

std::vector<int> from_one_based(SEXP values) {
  auto result = Rcpp::as<std::vector<int>>(values);
  for (int& value : result) --value;
  return result;
}

Rcpp::IntegerVector to_one_based(const std::vector<int>& values) {
  Rcpp::IntegerVector result(Rcpp::no_init(static_cast<R_xlen_t>(values.size())));
  std::transform(values.begin(), values.end(), result.begin(), [](const int x) { return x + 1; });
  return result;
}

dppl::Orderings read_orderings_object(const Rcpp::List& x) {
  dppl::Orderings orderings;
  dppl::Lists& lists = orderings.lists;
  lists.item = from_one_based(x["item"]);
  const Rcpp::IntegerVector start = x["start"];
  lists.start.assign(start.begin(), start.end());
  if (Rf_isNull(x["tied"]) == FALSE) {
    const Rcpp::LogicalVector tied = x["tied"];
    lists.tied.assign(tied.begin(), tied.end());
  }
  if (x.containsElementNamed("user_start"))
    orderings.user_start = Rcpp::as<std::vector<int>>(x["user_start"]);
  if (x.containsElementNamed("draw")) {
    const Rcpp::LogicalVector drawn = x["draw"];
    orderings.drawn.assign(drawn.begin(), drawn.end());
  }
  orderings.weight = Rf_isNull(x["weight"]) == FALSE ? Rcpp::as<std::vector<int>>(x["weight"])
                                                     : std::vector<int>(count_user_rows(x), 1);
  orderings.n_known = Rf_length(x["items"]);
  orderings.n_items = x["n_items"];
  orderings.subsets = Rcpp::as<std::string>(x["unranked"]) == "unknown";
  orderings.check();
  return orderings;
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_first_equal_rows(const Rcpp::List& data) {
  return to_one_based(dppl::first_equal_lists(read_orderings_object(data).lists));
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_central_interval(std::vector<double> values, const double level) {
  const dppl::Interval interval = dppl::central_interval(values.data(), values.size(), level);
  return {interval.lower, interval.upper};
}

Rcpp::List write_recommendations(const std::vector<std::vector<dppl::Scored>>& best) {
  std::vector<dppl::Scored> all;
  for (const std::vector<dppl::Scored>& some : best)
    all.insert(all.end(), some.begin(), some.end());
  return Rcpp::List::create(
      Rcpp::Named("n") = column(best, dppl::count_of<std::vector<dppl::Scored>>),
      Rcpp::Named("item") = column(all, [](const dppl::Scored& row) { return row.item + 1; }),
      Rcpp::Named("score") = column(all, [](const dppl::Scored& row) { return row.score; }));
}

void run_interruptibly(const std::function<void(dppl::Job&)>& work, SEXP progress) {
  try {
    dppl::run_watched(work, [progress](const dppl::Job& job) {
      Rcpp::checkUserInterrupt();
      if (Rf_isNull(progress) == FALSE) Rcpp::Function{progress}(static_cast<double>(job.steps()));
    });
  } catch (const std::bad_alloc&) {
    Rcpp::stop("There is not enough memory for this job.");
  }
}
