#include "ccrm/init/graph.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "ccrm/options.h"

namespace dppl::ccrm {
namespace {

Lists transposed(const Lists& lists, const int n_items) {
  Lists result;
  result.start.assign(n_items + 1, 0);
  for (const int item : lists.item) ++result.start[item + 1];
  std::partial_sum(result.start.begin(), result.start.end(), result.start.begin());
  result.item.resize(lists.item.size());
  std::vector<std::size_t> next = result.start;
  for (int list = 0; list < lists.count(); ++list) {
    for (const int item : lists[list]) result.item[next[item]++] = list;
  }
  return result;
}

// Deals the rows to the groups in order of their degrees, so that the groups are alike.
std::vector<int> deal_groups(const std::vector<int>& degrees, const int first_group) {
  std::vector<int> order(degrees.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return degrees[a] > degrees[b]; });
  std::vector<int> group(degrees.size());
  for (int i = 0; i < count_of(order); ++i) group[order[i]] = (first_group + i) % options::kFolds;
  return group;
}

}  // namespace

ExecutionContext context_per_search(const Graph& graph, const int n,
                                    const ExecutionContext& context) {
  // With fewer links, threads would spend each pass waiting for each other.
  constexpr std::size_t kMinParallelLinks = 100'000;
  const bool is_small = graph.users.links.item.size() < kMinParallelLinks;
  return {is_small ? 1 : std::max(context.threads / n, 1), context.job};
}

Graph whole_graph(const Links& links) {
  Graph graph;
  graph.users.links = links.lists;
  graph.items.links = transposed(links.lists, links.n_items);
  return graph;
}

Graph core_graph(const Links& links, const int fold) {
  const std::vector<int> user_group = deal_groups(links.user_degrees(), fold);
  const std::vector<int> item_group = deal_groups(links.item_degrees(), 0);
  const auto is_fitted = [&](const int user, const int item) {
    return user_group[user] != item_group[item];
  };

  // Rows are chosen by their fitted links alone, so the choice says nothing of the others.
  std::vector<int> users;
  std::vector<int> degrees(links.n_items);
  const auto step = static_cast<int>(std::ceil(links.count() / options::kMaxSearchedLinks));
  for (int user = 0; user < links.lists.count(); user += step) {
    const List list = links.lists[user];
    const auto is_own = [&](const int item) { return is_fitted(user, item); };
    if (std::count_if(list.begin(), list.end(), is_own) < 2) continue;
    users.push_back(user);
    for (const int item : list) degrees[item] += static_cast<int>(is_own(item));
  }

  Graph graph;
  std::vector<int> place(links.n_items, -1);
  for (int item = 0; item < links.n_items; ++item) {
    if (degrees[item] < 2) continue;
    place[item] = count_of(graph.item_number);
    graph.item_number.push_back(item);
    graph.items.group.push_back(item_group[item]);
  }
  for (const int user : users) {
    for (const int item : links.lists[user]) {
      if (place[item] < 0) continue;
      (is_fitted(user, item) ? graph.users.links : graph.held_out).item.push_back(place[item]);
    }
    graph.users.links.end_list();
    graph.held_out.end_list();
    graph.users.group.push_back(user_group[user]);
  }
  graph.items.links = transposed(graph.users.links, count_of(graph.item_number));
  return graph;
}

}  // namespace dppl::ccrm
