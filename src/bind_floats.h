#pragma once

#include <Rcpp.h>

#include <cstddef>
#include <cstring>
#include <type_traits>

#include "bind_common.h"

// R has no single precision, so an integer vector holds the bits of floats, or of structs of floats
// and ints. That halves a fit, and unlike a raw vector it is saved in a portable byte order.

template <typename Value>
constexpr std::size_t count_integers(const std::size_t n_values) {
  static_assert(std::is_trivially_copyable_v<Value> && alignof(Value) == alignof(int));
  return n_values * sizeof(Value) / sizeof(int);
}

template <typename Value>
Rcpp::IntegerVector allocate_bits(const std::size_t n) {
  return Rcpp::no_init(static_cast<R_xlen_t>(count_integers<Value>(n)));
}

template <typename Value>
Rcpp::IntegerVector write_bits(const Value* const values, const std::size_t n) {
  Rcpp::IntegerVector bits = allocate_bits<Value>(n);
  if (n > 0) std::memcpy(bits.begin(), values, n * sizeof(Value));
  return bits;
}

// The n values that `bits` must hold, without a copy.
template <typename Value>
const Value* view_bits(SEXP bits, const std::size_t n) {
  check_intact(TYPEOF(bits) == INTSXP &&
               static_cast<std::size_t>(Rf_xlength(bits)) == count_integers<Value>(n));
  return static_cast<const Value*>(DATAPTR_RO(bits));
}
