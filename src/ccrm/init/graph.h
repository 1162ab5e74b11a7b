#pragma once

#include <vector>

#include "ccrm/model/links.h"
#include "common/parallel/execution_context.h"

namespace dppl::ccrm {

// The users or the items of a graph.
struct Rows {
  Lists links;  // Each row's partners on the other side.
  // A pair is held out if its user and its item have the same group. Empty if none is held out.
  std::vector<int> group;
};

// The links that the search fits, listed from both sides.
struct Graph {
  Rows users;
  Rows items;
  Lists held_out;                // By user, the links among the pairs that are held out.
  std::vector<int> item_number;  // Each item's number in the data.

  bool is_empty() const { return users.links.item.empty(); }
};

// The threads for each of n searches that run side by side, on graphs like this one.
ExecutionContext context_per_search(const Graph& graph, int n, const ExecutionContext& context);

Graph whole_graph(const Links& links);

// Leaves out the users and items with one link, which say nothing of what goes together, and in
// large data takes evenly spaced users. Each fold holds out another share of all pairs.
Graph core_graph(const Links& links, int fold);

}  // namespace dppl::ccrm
