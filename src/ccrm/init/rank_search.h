#pragma once

#include <cstdint>

#include "ccrm/model/chain.h"

namespace dppl::ccrm {

// A heuristic start, which also picks the rank. Pilot runs fit too many features and merge them,
// down to the given rank or to the one that best predicts some links that it holds out.
Chain search_for_start(const Links& links, const Settings& settings,
                       const ExecutionContext& context, std::uint64_t seed);

}  // namespace dppl::ccrm
