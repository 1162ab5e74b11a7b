#include "mixture/panel/data.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace dppl::mixture::panel {
namespace {

// One user's lists, in item numbers.
struct UserLists {
  Lists lists;
  std::vector<int> counts;
  double n_draws = 0;
};

class Builder {
 public:
  Builder(const Orderings& orderings, Data& data)
      : orderings_(orderings), data_(data), place_(data.n_items, -1), n_chosen_(data.n_items) {}

  void collect(const int row, const int count) {
    for (int list = orderings_.first_list(row); list < orderings_.first_list(row + 1); ++list) {
      const List items = orderings_.lists[list];
      if (!orderings_.drawn.empty() && orderings_.drawn[list] != 0) {
        const std::array<int, 2> reversed{items.item[1], items.item[0]};
        collect_list(items, nullptr, count);
        collect_list({reversed.data(), 2}, nullptr, count);
        user_.n_draws += count;
      } else {
        collect_list(items, orderings_.lists.ties(list), count);
      }
    }
  }

  void merge_equal_lists() {
    const std::vector<int> first = first_equal_lists(user_.lists);
    for (int list = 0; list < count_of(first); ++list) {
      if (first[list] != list) user_.counts[first[list]] += std::exchange(user_.counts[list], 0);
    }
  }

  void end_user() {
    const std::vector<int> items = number_cells();
    for (int list = 0; list < user_.lists.count(); ++list) {
      if (user_.counts[list] > 0) add_list(list);
    }
    for (const int item : items) {
      data_.cells.item.push_back(item);
      data_.n_chosen.push_back(std::exchange(n_chosen_[item], 0));
      place_[item] = -1;
    }
    data_.cells.end_list();
    data_.first_list.push_back(data_.lists.count());
    data_.n_draws.push_back(user_.n_draws);
    user_ = {};
  }

 private:
  void collect_list(const List items, const char* const tied, const int count) {
    if (data_.model.informative_size(items, tied) == 0) return;
    Lists& lists = user_.lists;
    for (int k = 0; k < items.size; ++k) {
      lists.item.push_back(items.item[k]);
      lists.tied.push_back(tied == nullptr ? char{0} : tied[k]);
    }
    if (data_.model.offers_every_item()) add_unlisted(items);
    lists.end_list();
    user_.counts.push_back(count);
  }

  void add_unlisted(const List items) {
    std::vector<char> is_listed(data_.n_items);
    for (const int item : items) is_listed[item] = 1;
    char is_tied = 0;
    for (int item = 0; item < data_.n_items; ++item) {
      if (is_listed[item] != 0) continue;
      user_.lists.item.push_back(item);
      user_.lists.tied.push_back(std::exchange(is_tied, 1));
    }
  }

  int count_chosen(const int list) const {
    return start_of_last_tie(user_.lists.ties(list), user_.lists.size(list));
  }

  std::vector<int> number_cells() {
    std::vector<int> items;
    for (int list = 0; list < user_.lists.count(); ++list) {
      const int n_chosen = count_chosen(list);
      for (int k = 0; k < user_.lists.size(list); ++k) {
        const int item = user_.lists[list].item[k];
        if (std::exchange(place_[item], 0) < 0) items.push_back(item);
        if (k < n_chosen) n_chosen_[item] += user_.counts[list];
      }
    }
    std::sort(items.begin(), items.end(), [&](const int a, const int b) {
      return std::pair(n_chosen_[a], a) < std::pair(n_chosen_[b], b);
    });
    for (int cell = 0; cell < count_of(items); ++cell) place_[items[cell]] = cell;
    return items;
  }

  // Each copy of a list with ties has a latent order of its own.
  void add_list(const int list) {
    const char* const tied = user_.lists.ties(list);
    const int n_chosen = count_chosen(list);
    const double log_orders = log_orders_of_ties(tied, n_chosen);
    const bool has_ties = log_orders > 0;
    const int count = user_.counts[list];
    for (int copy = 0; copy < (has_ties ? count : 1); ++copy) {
      for (const int item : user_.lists[list]) data_.lists.item.push_back(place_[item]);
      data_.lists.tied.insert(data_.lists.tied.end(), tied, tied + user_.lists.size(list));
      data_.lists.end_list();
      data_.shapes.push_back({n_chosen, has_ties ? 1 : count, has_ties});
    }
    data_.has_ties |= has_ties;
    data_.log_tie_orders += count * log_orders;
  }

  const Orderings& orderings_;
  Data& data_;
  UserLists user_;
  // By item, for the present user.
  std::vector<int> place_;
  std::vector<int> n_chosen_;
};

}  // namespace

Data prepare_data(const Orderings& orderings, const UserRows users) {
  Data data;
  data.model = PlackettLuce(orderings);
  data.n_items =
      data.model.offers_every_item() ? static_cast<int>(orderings.n_items) : orderings.n_known;
  Builder builder(orderings, data);
  const std::vector<int>& weights = orderings.weight;
  if (users == UserRows::kPooled) {
    for (int row = 0; row < count_of(weights); ++row) builder.collect(row, weights[row]);
    builder.merge_equal_lists();
    builder.end_user();
    data.user_size = std::accumulate(weights.begin(), weights.end(), 0);
    return data;
  }
  for (int row = 0; row < count_of(weights); ++row) {
    for (int copy = 0; copy < (users == UserRows::kCountedOut ? weights[row] : 1); ++copy) {
      builder.collect(row, 1);
      builder.end_user();
    }
  }
  return data;
}

}  // namespace dppl::mixture::panel
