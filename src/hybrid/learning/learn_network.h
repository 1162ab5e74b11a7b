#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/ranking/ranker.h"

namespace dppl::hybrid {

struct NetworkFit {
  Network mean;                  // Of those below.
  std::vector<Network> by_fold;  // Each was fitted without that fold's choices.
};

// Learns what a network can add to the `offsets`, which are each choice's scores so far. Training
// stops when the held-out likelihood does. Unless that has clearly risen, the networks are empty.
NetworkFit learn_network(const std::vector<Choice>& choices,
                         const std::vector<std::vector<float>>& offsets, std::uint64_t seed,
                         const ExecutionContext& context);

}  // namespace dppl::hybrid
