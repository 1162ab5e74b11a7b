#pragma once

#include "ccrm/model/links.h"
#include "common/parallel/execution_context.h"

namespace dppl::ccrm {

struct RankChoice {
  int rank;               // The lowest that no higher one clearly beats.
  int highest_plausible;  // The highest tried that it does not beat by far.
};

// Compares ranks by how well they predict held-out pairs. It draws no random number.
RankChoice choose_rank(const Links& links, int max_rank, const ExecutionContext& context);

}  // namespace dppl::ccrm
