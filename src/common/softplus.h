#pragma once

#include <cmath>

namespace dppl {

// The x with log(1 + exp(x)) = y, in a form that neither overflows nor cancels.
inline double inverse_softplus(const double y) { return y + std::log(-std::expm1(-y)); }

}  // namespace dppl
