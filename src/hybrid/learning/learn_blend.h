#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/learning/validation.h"
#include "hybrid/ranking/blend.h"

namespace dppl::hybrid {

struct BlendSettings {
  bool is_open;
  bool has_order;
  int shortlist_size;
  int n_validated;  // The length of the lists that are scored.
  std::uint64_t seed;
};

struct LearnedBlend {
  Blend blend;
  std::vector<Blend> by_fold;  // Each one's rankers were fitted without that fold's examples.
  std::vector<double> ndcg;    // Of each example of new items, out of fold.
};

// Learns to rank new items.
LearnedBlend learn_blend(const std::vector<Round>& rounds, const BlendSettings& settings,
                         const ExecutionContext& context);

}  // namespace dppl::hybrid
