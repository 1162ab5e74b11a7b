#pragma once

#include <stdexcept>

namespace dppl {

// Stops unless the parts of a fit agree, as they do unless someone edited them.
inline void check_intact(const bool is_intact) {
  if (!is_intact) throw std::invalid_argument("The fit is damaged. Fit it again.");
}

}  // namespace dppl
