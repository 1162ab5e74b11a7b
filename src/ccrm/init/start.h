#pragma once

#include <cstdint>
#include <vector>

#include "ccrm/model/links.h"
#include "ccrm/model/parameters.h"
#include "ccrm/model/weights.h"
#include "common/parallel/execution_context.h"

namespace dppl::ccrm {

struct Start {
  Parameters parameters;
  Weights weights;
  double log_likelihood = 0;
};

// The best n starts at this rank, best first, or fewer if there are fewer searches. Each search
// leaves out another fold of the pairs, so a feature that several find is no accident of one. It
// draws no random number.
std::vector<Start> find_starts(const Links& links, int rank, int n,
                               const ExecutionContext& context);

// A start for each seed, refined from random counts. They fit less well than those of a search, and
// differ more.
std::vector<Start> random_starts(const Links& links, int rank,
                                 const std::vector<std::uint64_t>& seeds,
                                 const ExecutionContext& context);

}  // namespace dppl::ccrm
