#include "common/simd/vectors.h"

#include <cstdlib>

namespace dppl {
namespace {

bool choose_avx2() noexcept {
#ifdef DPPL_HAS_AVX2_PATH
  __builtin_cpu_init();
  return static_cast<bool>(__builtin_cpu_supports("avx2")) &&
         std::getenv("DPPL_NO_AVX2") == nullptr;
#else
  return false;
#endif
}

}  // namespace

const bool kUsesAvx2 = choose_avx2();

}  // namespace dppl
