#include "mixture/model/members.h"

#include <algorithm>
#include <numeric>

namespace dppl::mixture {

Members all_users(const Data& data) {
  Members members(data.list_users.size());
  for (int list = 0; list < count_of(members); ++list)
    members[list] = {list, data.list_users[list]};
  return members;
}

int count_users(const Members& members) {
  return std::accumulate(
      members.begin(), members.end(), 0,
      [](const int total, const ListCount& member) { return total + member.n_users; });
}

std::size_t find_user(const Members& members, int user, const int end_list) {
  for (std::size_t place = 0;; ++place) {
    user -= members[place].list < end_list ? members[place].n_users : 0;
    if (user < 0) return place;
  }
}

std::vector<int> user_lists(const Members& members) {
  std::vector<int> lists;
  lists.reserve(members.size());
  for (const ListCount& member : members) lists.insert(lists.end(), member.n_users, member.list);
  return lists;
}

void drop_unused_lists(Members& members) {
  const auto is_unused = [](const ListCount& member) { return member.n_users == 0; };
  members.erase(std::remove_if(members.begin(), members.end(), is_unused), members.end());
}

void remove_user(Members& members, const std::size_t place) {
  if (--members[place].n_users > 0) return;
  members[place] = members.back();
  members.pop_back();
}

}  // namespace dppl::mixture
