// R bindings of the input core.
#include <Rcpp.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <string>

#include "input/event_rows.h"
#include "input/id_codes.h"
#include "input/preflib_orders.h"
#include "input/record_scanner.h"
#include "input/time_parts.h"

namespace {

std::size_t size_of(SEXP x) { return static_cast<std::size_t>(Rf_xlength(x)); }

std::uint64_t key_of(const int value) { return static_cast<std::uint32_t>(value); }
std::uint64_t key_of(SEXP value) { return reinterpret_cast<std::uintptr_t>(value); }
std::uint64_t key_of(const double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

// Codes values by their bytes, a block at a time so that the keys are never all in memory.
template <typename Value>
std::vector<int> code_by_bytes(const Value* values, std::size_t size, int* codes) {
  dppl::KeyCoder coder;
  std::array<std::uint64_t, 2048> keys{};
  for (std::size_t done = 0; done < size; done += keys.size()) {
    const std::size_t block = std::min(keys.size(), size - done);
    for (std::size_t i = 0; i < block; ++i) keys[i] = key_of(values[done + i]);
    coder.code(keys.data(), block, codes + done);
  }
  return coder.first_places();
}

// As typeof(), but "table" for a matrix that is more than a vector, and "object" for a class.
const char* type_name(SEXP x) {
  if (Rf_isMatrix(x) && Rf_nrows(x) > 1 && Rf_ncols(x) > 1) return "table";
  return Rf_isObject(x) ? "object" : Rf_type2char(static_cast<SEXPTYPE>(TYPEOF(x)));
}

SEXP wrap_repeat(const std::optional<dppl::RepeatedItem>& repeat) {
  if (!repeat) return R_NilValue;
  return Rcpp::List::create(Rcpp::Named("row") = repeat->row, Rcpp::Named("item") = repeat->item);
}

Rcpp::List wrap_texts(const dppl::CodedTexts& texts) {
  Rcpp::CharacterVector distinct(texts.distinct().size());
  for (R_xlen_t i = 0; i < distinct.size(); ++i) {
    const std::string_view text = texts.distinct()[i];
    distinct[i] = Rf_mkCharLenCE(text.data(), static_cast<int>(text.size()), CE_UTF8);
  }
  return Rcpp::List::create(Rcpp::Named("code") = texts.codes(), Rcpp::Named("text") = distinct);
}

const char* name_of(dppl::RecordFault fault) {
  switch (fault) {
    case dppl::RecordFault::kFieldCount:
      return "field_count";
    case dppl::RecordFault::kOpenQuote:
      return "open_quote";
    case dppl::RecordFault::kStrayQuote:
      return "stray_quote";
    case dppl::RecordFault::kNulByte:
      return "nul_byte";
    case dppl::RecordFault::kNone:
      break;
  }
  return "none";
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_code_integers(const Rcpp::IntegerVector& ids) {
  Rcpp::IntegerVector code(Rcpp::no_init(ids.size()));
  const std::vector<int> labels = dppl::code_integers(ids.begin(), size_of(ids), code.begin());
  return Rcpp::List::create(Rcpp::Named("code") = code, Rcpp::Named("labels") = labels);
}

// The same numbers as integers, or NULL unless all are whole and fit.
// [[Rcpp::export(rng = false)]]
SEXP cpp_as_exact_integers(const Rcpp::NumericVector& numbers) {
  const auto fits = [](double x) { return std::abs(x) <= INT_MAX && static_cast<int>(x) == x; };
  if (!std::all_of(numbers.begin(), numbers.end(), fits)) return R_NilValue;
  Rcpp::IntegerVector integers(Rcpp::no_init(numbers.size()));
  std::transform(numbers.begin(), numbers.end(), integers.begin(),
                 [](double x) { return static_cast<int>(x); });
  return integers;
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

// `times` are in UTF-8.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_split_times(const Rcpp::CharacterVector& times) {
  dppl::TimeParts parts;
  for (SEXP time : times) parts.push_back({CHAR(time), size_of(time)});
  const Rcpp::List day = wrap_texts(parts.days);
  return Rcpp::List::create(Rcpp::Named("day") = day,
                            Rcpp::Named("clock") = wrap_texts(parts.clocks));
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

// vapply() is slow on a million users.
// [[Rcpp::export(rng = false)]]
Rcpp::CharacterVector cpp_element_types(const Rcpp::List& x) {
  Rcpp::CharacterVector types(x.size());
  for (R_xlen_t i = 0; i < x.size(); ++i) types[i] = type_name(x[i]);
  return types;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_scan_records(const std::string& path, char separator, char line_end, bool has_quotes,
                            int header_line, int n_fields) {
  std::ifstream text(path, std::ios::binary);
  const dppl::RecordScan scan =
      dppl::scan_records(text, {separator, line_end, has_quotes, header_line, n_fields});
  if (!text.is_open() || text.bad()) Rcpp::stop("Could not read %s.", path);
  return Rcpp::List::create(
      Rcpp::Named("n_records") = static_cast<double>(scan.n_records),
      Rcpp::Named("blank") = Rcpp::NumericVector(scan.blank.begin(), scan.blank.end()),
      Rcpp::Named("wrapped") = Rcpp::NumericVector(scan.wrapped.begin(), scan.wrapped.end()),
      Rcpp::Named("has_doubled_quotes") = scan.has_doubled_quotes,
      Rcpp::Named("ends_inside_line") = scan.ends_inside_line,
      Rcpp::Named("fault") = name_of(scan.fault),
      Rcpp::Named("n_fields_found") = static_cast<double>(scan.n_fields_found));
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
