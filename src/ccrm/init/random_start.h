#pragma once

#include <cstdint>

#include "ccrm/model/chain.h"

namespace dppl::ccrm {

// A chain at the given rank whose random weights match only each row's degree.
Chain random_start(const Links& links, const Settings& settings, const ExecutionContext& context,
                   int rank, std::uint64_t seed);

}  // namespace dppl::ccrm
