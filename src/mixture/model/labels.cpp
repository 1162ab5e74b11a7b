#include "mixture/model/labels.h"

#include <numeric>
#include <utility>

namespace dppl::mixture {
namespace {

struct Run {
  int label;
  int length;
};

// The runs of list l lie from next[l] on, and together hold its users.
struct RunsByList {
  RunsByList(const Data& data, const std::vector<Members>& members) : next(data.lists.count() + 1) {
    for (const Members& some : members) {
      for (const ListCount& member : some) ++next[member.list];
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    runs.resize(next.back());
    for (int c = count_of(members) - 1; c >= 0; --c) {
      for (const ListCount& member : members[c])
        runs[--next[member.list]] = {c + 1, member.n_users};
    }
  }

  std::vector<int> next;
  std::vector<Run> runs;
};

Labels label_runs(const Data& data, const std::vector<Members>& members) {
  RunsByList by_list(data, members);
  Labels labels;
  for (const SourceRow& row : data.rows) {
    for (int user = 0; user < row.n_users;) {
      int& next = by_list.next[row.is_shared ? row.list : row.list + user];
      Run& run = by_list.runs[next];
      const int n_users = std::min(run.length, row.n_users - user);
      labels.label.push_back(run.label);
      labels.run_length.push_back(n_users);
      user += n_users;
      run.length -= n_users;
      if (run.length == 0) ++next;
    }
  }
  return labels;
}

}  // namespace

std::vector<Members> read_labels(const Data& data, const LabelsView labels) {
  if (labels.size == 0) return {};
  const int n_components =
      std::clamp(*std::max_element(labels.label, labels.label + labels.size), 0, data.n_users);
  std::vector<Members> unsorted(n_components);
  visit_labels(data, labels, n_components,
               [&](std::size_t /*row*/, const int list, const int c, const int n_users) {
                 unsorted[c].push_back({list, n_users});
               });
  const RunsByList by_list(data, unsorted);
  std::vector<Members> members = std::move(unsorted);
  for (Members& some : members) some.clear();
  for (int list = 0; list < data.lists.count(); ++list) {
    for (int i = by_list.next[list]; i < by_list.next[list + 1]; ++i) {
      Members& some = members[by_list.runs[i].label - 1];
      if (some.empty() || some.back().list != list) some.push_back({list, 0});
      some.back().n_users += by_list.runs[i].length;
    }
  }
  return members;
}

std::vector<int> expand_labels(const Data& data, const std::vector<Members>& members, Rng& rng) {
  // Each list's labels are shuffled as they are added, and then handed to its rows.
  std::vector<int> first(data.list_users.size());
  std::exclusive_scan(data.list_users.begin(), data.list_users.end(), first.begin(), 0);
  std::vector<int> n_added(first.size());
  std::vector<int> by_list(data.n_users);
  for (int c = 0; c < count_of(members); ++c) {
    for (const ListCount& member : members[c]) {
      int* const shuffled = &by_list[first[member.list]];
      for (int i = 0; i < member.n_users; ++i) {
        const int last = n_added[member.list]++;
        shuffled[last] = c + 1;
        if (last > 0) std::swap(shuffled[last], shuffled[rng.below(last + 1)]);
      }
    }
  }
  std::vector<int> labels(data.n_users);
  auto next = labels.begin();
  for (const SourceRow& row : data.rows) {
    for (int user = 0; user < row.n_users; ++user) *next++ = by_list[first[row.list] + user];
    first[row.list] += row.n_users;
  }
  return labels;
}

Labels write_labels(const Data& data, const std::vector<Members>& members, Rng& rng) {
  double max_runs = count_of(data.rows);
  for (const Members& some : members) max_runs += count_of(some);
  constexpr int kFewUsers = 1000;
  if (data.n_users > kFewUsers && data.n_users > 2 * max_runs) return label_runs(data, members);
  return {expand_labels(data, members, rng), {}};
}

}  // namespace dppl::mixture
