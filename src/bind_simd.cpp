// How tests learn which kernels run.
#include "common/simd/vectors.h"

// [[Rcpp::export(rng = false)]]
bool cpp_uses_avx2() { return dppl::kUsesAvx2; }
