#pragma once

#include <cstdint>

#include "ccrm/chain.h"

namespace dppl::ccrm {

// A heuristic start, which also picks the rank. It fits too many features and merges them, down
// to the given rank or to the one that best predicts some links that it holds out.
Chain search_for_start(const Links& links, const Workshop& workshop, std::uint64_t seed);

}  // namespace dppl::ccrm
