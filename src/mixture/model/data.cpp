#include "mixture/model/data.h"

#include <algorithm>
#include <cstdint>

#include <tuple>

#include "mixture/options.h"

namespace dppl::mixture {
namespace {

struct Row {
  bool rare;
  std::uint64_t hash;
  int index;
  int size;
};

std::vector<double> count_users_per_item(const Orderings& orderings) {
  std::vector<double> users(orderings.n_known);
  for (int row = 0; row < orderings.lists.count(); ++row) {
    for (const int item : orderings.lists[row]) users[item] += orderings.weight[row];
  }
  return users;
}

// Sorting by hash brings equal lists together, and removes whatever order the caller's rows had.
std::vector<Row> sort_rows(const Orderings& orderings, const PlackettLuce& model,
                           const int common_count) {
  // How far one user moves each item's weight, relative to an item that is just common.
  std::vector<double> influence = count_users_per_item(orderings);
  for (double& users : influence) users = users < common_count ? kInfinity : common_count / users;

  std::vector<Row> rows(orderings.lists.count());
  for (int row = 0; row < count_of(rows); ++row) {
    List list = orderings.lists[row];
    list.size = model.informative_size(list, orderings.lists.ties(row));
    double total_influence = 0;
    for (const int item : list) total_influence += influence[item];
    rows[row] = {total_influence > Options::kMaxCommonInfluence, hash_of(list), row, list.size};
  }
  std::sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) {
    return std::tie(a.rare, a.hash, a.index) < std::tie(b.rare, b.hash, b.index);
  });
  return rows;
}

void number_items(Data& data, const int n_known) {
  std::vector<int>& number = data.item_number;
  number.assign(n_known, -1);
  const auto renumber = [&](const std::size_t first, const std::size_t end) {
    for (std::size_t entry = first; entry < end; ++entry) {
      int& item = data.lists.item[entry];
      if (number[item] < 0) {
        number[item] = data.n_seen();
        data.source_item.push_back(item);
      }
      item = number[item];
    }
  };
  const std::size_t common_end = data.lists.start[data.n_common_lists];
  renumber(0, common_end);
  data.n_common_items = data.n_seen();
  renumber(common_end, data.lists.item.size());
}

}  // namespace

Data rows_without_lists(const std::vector<int>& weights) {
  Data data;
  data.list_users = weights;
  for (const int n_users : weights) {
    data.rows.push_back({data.lists.count(), n_users, true});
    data.lists.end_list();
    data.n_users += n_users;
  }
  return data;
}

Data prepare_data(const Orderings& orderings, const int common_count) {
  Data data;
  data.model = PlackettLuce(orderings);
  Lists& lists = data.lists;
  lists.item.reserve(orderings.lists.item.size());
  data.rows.resize(orderings.weight.size());

  bool last_is_shared = false;
  const std::vector<Row> rows = sort_rows(orderings, data.model, common_count);
  for (int i = 0; i < count_of(rows); ++i) {
    prefetch_lists(i, count_of(rows), [&](const int j) { return orderings.lists[rows[j].index]; });
    const Row& row = rows[i];
    const List list{orderings.lists[row.index].item, row.size};
    const char* const tied = orderings.lists.ties(row.index);
    const double log_orders = log_orders_of_ties(tied, list.size);
    const bool shared = !row.rare && log_orders == 0;
    const auto equals_last = [&] {
      const List last = lists[lists.count() - 1];
      return std::equal(list.begin(), list.end(), last.begin(), last.end());
    };
    const int n_users = orderings.weight[row.index];
    const int n_new = !shared ? n_users : (last_is_shared && equals_last() ? 0 : 1);
    for (int copy = 0; copy < n_new; ++copy) {
      lists.item.insert(lists.item.end(), list.begin(), list.end());
      if (tied != nullptr) lists.tied.insert(lists.tied.end(), tied, tied + list.size);
      lists.end_list();
      data.list_users.push_back(shared ? 0 : 1);
    }
    if (shared) data.list_users.back() += n_users;
    data.rows[row.index] = {lists.count() - (shared ? 1 : n_users), n_users, shared};
    data.n_users += n_users;
    data.log_tie_orders += n_users * log_orders;
    last_is_shared = shared;
    if (row.rare) continue;
    data.n_common_lists = lists.count();
    data.n_common_users = data.n_users;
  }
  if (data.log_tie_orders == 0) lists.tied.clear();
  number_items(data, orderings.n_known);
  return data;
}

}  // namespace dppl::mixture
