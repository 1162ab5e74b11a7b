#include "hybrid/signals/events.h"

namespace dppl::hybrid {

Events first_events(const Events& events) {
  if (!events.has_repeats) return {events.lists, {}, events.weight, events.n_items, false};
  Events firsts{{}, {}, events.weight, events.n_items, false};
  std::vector<int> last_user(events.n_items, -1);
  for (int user = 0; user < events.lists.count(); ++user) {
    const List items = events.lists[user];
    events.each_basket(user, 0, items.size, [&](const int first, const int end) {
      const std::size_t start = firsts.lists.item.size();
      for (int k = first; k < end; ++k) {
        if (last_user[items.item[k]] == user) continue;
        last_user[items.item[k]] = user;
        firsts.lists.tied.push_back(static_cast<char>(firsts.lists.item.size() > start));
        firsts.lists.item.push_back(items.item[k]);
      }
    });
    firsts.lists.end_list();
  }
  return firsts;
}

}  // namespace dppl::hybrid
