// R bindings for ids, where R's own functions are too slow on a large catalogue.
#include <Rcpp.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "input/match_few.h"

namespace {

// R keeps one copy of each string in an encoding, so its address tells it from the others.
std::uint64_t key_of(SEXP text) { return reinterpret_cast<std::uintptr_t>(text); }

std::uint64_t key_of(const double number) {
  const double without_sign_of_zero = number + 0.0;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &without_sign_of_zero, sizeof bits);
  return bits;
}

template <typename Id, typename Entry>
std::vector<int> match_few(const Id* const ids, const int n_ids, const Entry* const table,
                           const int size) {
  std::vector<std::uint64_t> keys(static_cast<std::size_t>(n_ids));
  std::transform(ids, ids + n_ids, keys.begin(), [](const Id id) { return key_of(id); });
  return dppl::match_few(keys, size, [table](const int i) { return key_of(table[i]); });
}

bool is_space(const char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

bool is_plain(const std::string_view text) {
  const auto is_ascii = [](const char c) { return static_cast<unsigned char>(c) < 128; };
  return text.empty() || (!is_space(text.front()) && !is_space(text.back()) &&
                          std::all_of(text.begin(), text.end(), is_ascii));
}

}  // namespace

// As match() with `nomatch = 0`, for text among text or doubles among numbers. No id is missing,
// and the same text in two encodings does not match.
// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_match_few(SEXP ids, SEXP table) {
  const int n_ids = Rf_length(ids);
  const int size = Rf_length(table);
  if (TYPEOF(table) == STRSXP) {
    return match_few(STRING_PTR_RO(ids), n_ids, STRING_PTR_RO(table), size);
  }
  return TYPEOF(table) == INTSXP ? match_few(REAL_RO(ids), n_ids, INTEGER_RO(table), size)
                                 : match_few(REAL_RO(ids), n_ids, REAL_RO(table), size);
}

// The positions of the texts that are not ASCII, or have space around them.
// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_which_untidy(const Rcpp::CharacterVector& text) {
  const SEXP* const strings = STRING_PTR_RO(text);
  const int size = Rf_length(text);
  std::vector<int> positions;
  for (int i = 0; i < size; ++i) {
    if (!is_plain(CHAR(strings[i]))) positions.push_back(i + 1);
  }
  return positions;
}
