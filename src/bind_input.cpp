// R bindings of the input core.
#include <Rcpp.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "input/event_rows.h"
#include "input/id_codes.h"

namespace {

std::size_t size_of(SEXP x) { return static_cast<std::size_t>(Rf_xlength(x)); }

// Codes values by their bytes, a block at a time so that the keys are never all in memory.
template <typename Value>
std::vector<int> code_by_bytes(const Value* values, std::size_t size, int* codes) {
  dppl::KeyCoder coder;
  std::array<std::uint64_t, 2048> keys{};
  for (std::size_t done = 0; done < size; done += keys.size()) {
    const std::size_t block = std::min(keys.size(), size - done);
    for (std::size_t i = 0; i < block; ++i) std::memcpy(&keys[i], values + done + i, sizeof(Value));
    coder.code(keys.data(), block, codes + done);
  }
  return coder.first_places();
}

SEXP wrap_repeat(const std::optional<dppl::RepeatedItem>& repeat) {
  if (!repeat) return R_NilValue;
  return Rcpp::List::create(Rcpp::Named("row") = repeat->row, Rcpp::Named("item") = repeat->item);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP cpp_code_close_integers(const Rcpp::IntegerVector& ids) {
  Rcpp::IntegerVector code(Rcpp::no_init(ids.size()));
  const auto labels = dppl::code_close_integers(ids.begin(), size_of(ids), code.begin());
  if (!labels) return R_NilValue;
  return Rcpp::List::create(Rcpp::Named("code") = code, Rcpp::Named("labels") = *labels);
}

// R stores each string once per encoding, so its address serves as its key.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_code_values(SEXP values) {
  Rcpp::IntegerVector code(Rcpp::no_init(Rf_xlength(values)));
  std::vector<int> first;
  switch (TYPEOF(values)) {
    case INTSXP:
      first = code_by_bytes(INTEGER_RO(values), size_of(values), code.begin());
      break;
    case REALSXP:
      first = code_by_bytes(REAL_RO(values), size_of(values), code.begin());
      break;
    case STRSXP:
      first = code_by_bytes(STRING_PTR_RO(values), size_of(values), code.begin());
      break;
    default:
      Rcpp::stop("Only numbers and text can be coded.");
  }
  return Rcpp::List::create(Rcpp::Named("code") = code, Rcpp::Named("first") = first);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sort_into_rows(const Rcpp::IntegerVector& row, const Rcpp::IntegerVector& item,
                              const Rcpp::NumericVector& time, int n_rows, int n_items) {
  if (item.size() != row.size() || time.size() != row.size()) {
    Rcpp::stop("Every event needs a user, an item and a time.");
  }
  const dppl::EventRows rows =
      dppl::sort_into_rows({row.begin(), item.begin(), time.begin(), size_of(row)},
                           static_cast<std::size_t>(n_rows), static_cast<std::size_t>(n_items));
  const Rcpp::RObject repeated = wrap_repeat(rows.first_repeat);
  return Rcpp::List::create(Rcpp::Named("item") = rows.item, Rcpp::Named("start") = rows.start,
                            Rcpp::Named("tied") = rows.tied, Rcpp::Named("repeated") = repeated);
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

// typeof() of each element, or "object" where it has a class: vapply() is slow on a million users.
// [[Rcpp::export(rng = false)]]
Rcpp::CharacterVector cpp_element_types(const Rcpp::List& x) {
  Rcpp::CharacterVector types(x.size());
  for (R_xlen_t i = 0; i < x.size(); ++i) {
    const SEXP element = x[i];
    types[i] =
        Rf_isObject(element) ? "object" : Rf_type2char(static_cast<SEXPTYPE>(TYPEOF(element)));
  }
  return types;
}
