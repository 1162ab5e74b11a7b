// Finds a few ids in a long vector. R's match() would first hash the whole vector.
#include <Rcpp.h>

#include <bitset>
#include <cstdint>
#include <cstring>
#include <unordered_map>
#include <vector>

namespace {

constexpr int kFilterBits = 16;

std::uint64_t filter_slot(const std::int64_t key) {
  return static_cast<std::uint64_t>(key) * 0x9e3779b97f4a7c15U >> (64U - kFilterBits);
}

// R keeps one copy of each string, so its address is its key.
std::int64_t key_of(SEXP text) { return reinterpret_cast<std::intptr_t>(text); }
std::int64_t key_of(const int number) { return number; }
std::int64_t key_of(const double number) {
  const double without_negative_zero = number + 0.0;
  std::int64_t bits = 0;
  std::memcpy(&bits, &without_negative_zero, sizeof bits);
  return bits;
}

template <typename Id>
std::vector<int> find_all(const Id* const ids, const int n_ids, const Id* const table,
                          const int n_table) {
  std::bitset<1U << kFilterBits> filter;
  std::unordered_map<std::int64_t, int> found;
  for (int k = 0; k < n_ids; ++k) {
    filter.set(filter_slot(key_of(ids[k])));
    found[key_of(ids[k])] = NA_INTEGER;
  }
  for (int place = 0; place < n_table; ++place) {
    if (!filter[filter_slot(key_of(table[place]))]) continue;
    const auto entry = found.find(key_of(table[place]));
    if (entry != found.end()) entry->second = place + 1;
  }
  std::vector<int> places(n_ids);
  for (int k = 0; k < n_ids; ++k) places[k] = found[key_of(ids[k])];
  return places;
}

}  // namespace

// As match(), for two vectors of one type. Those in `table` are distinct. Equal text in two
// encodings is not found.
// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_find_ids(SEXP ids, SEXP table) {
  const int n_ids = Rf_length(ids);
  const int n_table = Rf_length(table);
  if (TYPEOF(table) == INTSXP) return find_all(INTEGER_RO(ids), n_ids, INTEGER_RO(table), n_table);
  if (TYPEOF(table) == REALSXP) return find_all(REAL_RO(ids), n_ids, REAL_RO(table), n_table);
  return find_all(STRING_PTR_RO(ids), n_ids, STRING_PTR_RO(table), n_table);
}
