// R bindings of the input core.
#include <Rcpp.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "input/ballot_rules.h"
#include "input/event_rows.h"
#include "input/gunzip.h"
#include "input/preflib_orders.h"

namespace {

std::size_t size_of(SEXP x) { return static_cast<std::size_t>(Rf_xlength(x)); }

// As typeof(), but "table" for a matrix that is more than a vector, and "object" for a class.
const char* type_name(SEXP x) {
  if (Rf_isMatrix(x) && Rf_nrows(x) > 1 && Rf_ncols(x) > 1) return "table";
  return Rf_isObject(x) ? "object" : Rf_type2char(static_cast<SEXPTYPE>(TYPEOF(x)));
}

SEXP wrap_repeat(const std::optional<dppl::RepeatedItem>& repeat) {
  if (!repeat) return R_NilValue;
  return Rcpp::List::create(Rcpp::Named("row") = repeat->row, Rcpp::Named("item") = repeat->item);
}

// One field of every event.
template <typename Vector, typename Field>
Vector event_column(const dppl::SortedEvents& sorted, const Field field) {
  Vector values(Rcpp::no_init(static_cast<R_xlen_t>(sorted.events.size())));
  std::transform(sorted.events.begin(), sorted.events.end(), values.begin(), std::mem_fn(field));
  return values;
}

}  // namespace

// The first event of each item in each row and, with `keeps_events`, all `events`. Without repeats
// the two share their vectors.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sort_into_rows(const Rcpp::IntegerVector& row, const Rcpp::IntegerVector& item,
                              const Rcpp::NumericVector& time, int n_rows, int n_items,
                              bool keeps_events = false) {
  using Rcpp::IntegerVector, Rcpp::Named, dppl::TimedItem;
  if (item.size() != row.size() || time.size() != row.size()) {
    Rcpp::stop("Every event needs a user, an item and a time.");
  }
  const dppl::SortedEvents sorted = dppl::sort_into_rows(
      {row.begin(), item.begin(), time.begin(), size_of(row)}, static_cast<std::size_t>(n_rows));
  const dppl::EventRows rows = dppl::first_events(sorted, static_cast<std::size_t>(n_items));
  const IntegerVector first_item = Rcpp::wrap(rows.item);
  const IntegerVector first_start = Rcpp::wrap(rows.start);
  Rcpp::RObject events;
  if (keeps_events) {
    const bool has_repeats = rows.first_repeat.has_value();
    events = Rcpp::List::create(
        Named("item") =
            has_repeats ? event_column<IntegerVector>(sorted, &TimedItem::item) : first_item,
        Named("start") = has_repeats ? IntegerVector(Rcpp::wrap(sorted.start)) : first_start,
        Named("time") = event_column<Rcpp::NumericVector>(sorted, &TimedItem::time));
  }
  const Rcpp::RObject repeated = wrap_repeat(rows.first_repeat);
  return Rcpp::List::create(Named("item") = first_item, Named("start") = first_start,
                            Named("tied") = rows.tied, Named("repeated") = repeated,
                            Named("events") = events);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_find_repeated_item(const Rcpp::IntegerVector& item, const Rcpp::IntegerVector& start,
                            int n_items) {
  if (start.size() == 0 || start[0] != 0 || start[start.size() - 1] != item.size() ||
      !std::is_sorted(start.begin(), start.end())) {
    Rcpp::stop("The row offsets do not match the entries.");
  }
  return wrap_repeat(dppl::find_repeated_item(item.begin(), start.begin(), size_of(start) - 1,
                                              static_cast<std::size_t>(n_items)));
}

// Which elements have names. vapply() is slow on a million users.
// [[Rcpp::export(rng = false)]]
Rcpp::LogicalVector cpp_has_names(const Rcpp::List& x) {
  Rcpp::LogicalVector has_names(x.size());
  for (R_xlen_t i = 0; i < x.size(); ++i) {
    has_names[i] = !Rf_isNull(Rf_getAttrib(x[i], R_NamesSymbol));
  }
  return has_names;
}

// [[Rcpp::export(rng = false)]]
Rcpp::CharacterVector cpp_element_types(const Rcpp::List& x) {
  Rcpp::CharacterVector types(x.size());
  for (R_xlen_t i = 0; i < x.size(); ++i) types[i] = type_name(x[i]);
  return types;
}

// Row after row, each column's codes looked up in that column's table. In R this takes as long as
// parsing the file.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_interleave_codes(const Rcpp::List& columns,
                                         const std::vector<std::vector<int>>& tables) {
  const R_xlen_t n_rows = Rf_xlength(columns[0]);
  Rcpp::IntegerVector cells(Rcpp::no_init(n_rows * columns.size()));
  for (R_xlen_t j = 0; j < columns.size(); ++j) {
    if (Rf_xlength(columns[j]) != n_rows) Rcpp::stop("The columns differ in length.");
    const int* const codes = INTEGER_RO(columns[j]);
    const std::vector<int>& table = tables.at(j);
    int* cell = cells.begin() + j;
    const R_xlen_t stride = columns.size();
    for (R_xlen_t i = 0; i < n_rows; ++i) cell[i * stride] = table.at(codes[i] - 1);
  }
  return cells;
}

// `cells` are positions in `marks`, or NA. With no `weights`, each ballot counts once.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_clean_ballots(const Rcpp::IntegerVector& cells, const Rcpp::IntegerVector& sizes,
                             std::vector<std::vector<int>> marks,
                             const std::vector<double>& weights, int n_candidates,
                             bool stops_at_overvote) {
  if (std::accumulate(sizes.begin(), sizes.end(), R_xlen_t{0}) != cells.size()) {
    Rcpp::stop("The ballots' sizes do not match their cells.");
  }
  for (dppl::Mark& mark : marks) std::sort(mark.begin(), mark.end());
  dppl::CleanBallots ballots(static_cast<std::size_t>(n_candidates), stops_at_overvote);
  ballots.item.reserve(size_of(cells));
  ballots.start.reserve(size_of(sizes) + 1);
  const dppl::Mark no_mark;
  std::vector<const dppl::Mark*> ballot;
  const int* cell = cells.begin();
  for (const int size : sizes) {
    ballot.clear();
    for (int rank = 0; rank < size; ++rank, ++cell) {
      ballot.push_back(*cell == NA_INTEGER ? &no_mark : &marks.at(*cell - 1));
    }
    ballots.add(ballot, weights.empty() ? 1 : weights.at(ballots.start.size() - 1));
  }
  using Rcpp::Named;
  const dppl::BallotCounts& n = ballots.counts;
  const auto counts = Rcpp::NumericVector::create(
      Named("all") = n.all, Named("gap") = n.gap, Named("first_gap") = n.first_gap,
      Named("overvote") = n.overvote, Named("first_overvote") = n.first_overvote,
      Named("tie") = n.tie, Named("again") = n.again, Named("blank") = n.blank);
  const Rcpp::RObject tied = n.tie > 0 ? Rcpp::wrap(ballots.tied) : R_NilValue;
  return Rcpp::List::create(Named("item") = ballots.item, Named("start") = ballots.start,
                            Named("tied") = tied, Named("counts") = counts);
}

// The size of the unpacked file, or NA if the archive is damaged.
// [[Rcpp::export(rng = false)]]
double cpp_gunzip(const std::string& from, const std::string& to, double max_bytes) {
  return dppl::gunzip(from, to, max_bytes).value_or(NA_REAL);
}

// Stops before the first line that is not an order, so `count` is then shorter than `lines`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_parse_preflib_orders(const std::vector<std::string>& lines, char count_end) {
  dppl::PreflibOrders orders;
  for (const std::string& line : lines) {
    if (!orders.append(line, count_end)) break;
  }
  return Rcpp::List::create(Rcpp::Named("count") = orders.count, Rcpp::Named("size") = orders.size,
                            Rcpp::Named("alternative") = orders.alternative,
                            Rcpp::Named("rank") = orders.rank);
}
