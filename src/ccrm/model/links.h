#pragma once

#include <vector>

#include "common/lists.h"

namespace dppl::ccrm {

struct Pair {
  int user;
  int item;
};

// The data. A link is a pair in which the user has the item. Every item has a user.
struct Links {
  Lists lists;
  int n_items;

  double count() const { return static_cast<double>(lists.item.size()); }

  std::vector<int> user_degrees() const {
    std::vector<int> degrees(lists.count());
    for (int user = 0; user < lists.count(); ++user) degrees[user] = lists.size(user);
    return degrees;
  }

  std::vector<int> item_degrees() const {
    std::vector<int> degrees(n_items);
    for (const int item : lists.item) ++degrees[item];
    return degrees;
  }
};

}  // namespace dppl::ccrm
