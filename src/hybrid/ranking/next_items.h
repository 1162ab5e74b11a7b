#pragma once

#include <optional>
#include <vector>

#include "common/parallel/execution_context.h"
#include "hybrid/ranking/shortlist.h"

namespace dppl::hybrid {

struct Request {
  int n;
  bool repeats;  // May the user's own items be recommended? If so, the blend has reorders.
  std::optional<std::vector<int>> candidates;  // In rising order. Without them, all items are.
};

// The candidates that are likeliest to come next, with their probabilities. The shortlist's blend
// may differ from `blend` in what is learned after the retrieval weights.
std::vector<Scored> next_items(Shortlist& shortlist, const Signals& signals, const Blend& blend,
                               const Events& events, const Query& query, const Request& request);

RankedLists next_items(const Signals& signals, const Blend& blend, const Events& events,
                       const std::vector<Query>& queries, const Request& request,
                       const ExecutionContext& context);

}  // namespace dppl::hybrid
