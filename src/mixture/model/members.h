#pragma once

#include <cstddef>
#include <vector>

#include "mixture/model/data.h"

namespace dppl::mixture {

// Users with the same list are exchangeable, so a component holds only how many it has of each.
struct ListCount {
  int list;
  int n_users;
};

// A component's users. A list may occur more than once.
using Members = std::vector<ListCount>;

Members all_users(const Data& data);

int count_users(const Members& members);

// The place in `members` of the user with this number, counting from 0 through the lists below
// `end_list`.
std::size_t find_user(const Members& members, int user, int end_list);

// A list for each user.
std::vector<int> user_lists(const Members& members);

void drop_unused_lists(Members& members);

// Takes one user from that place. The order of the members may change.
void remove_user(Members& members, std::size_t place);

}  // namespace dppl::mixture
