#include "hybrid/ranking/baselines.h"

#include <utility>

namespace dppl::hybrid {

std::vector<Scored> Baseline::best(const Query& query, const std::vector<int>& bestsellers,
                                   const std::vector<int>& ranks, const int n) {
  const List history{events_.lists[query.user].item, query.cut};
  const int n_closed =
      is_open_ ? start_of_last_tie(events_.lists.ties(query.user), query.cut) : query.cut;
  for (const int item : history) ++counts_[item];
  for (int k = own_ == Own::kLeftOut ? 0 : n_closed; k < history.size; ++k) {
    counts_[history.item[k]] = -1;
  }
  TopN top(n);
  for (const int item : history) {
    if (own_ != Own::kMostBought || counts_[item] < 0) continue;
    top.offer({item, std::exchange(counts_[item], -1) + 1.0 / (ranks[item] + 2)});
  }
  std::vector<Scored> listed = std::move(top).sorted();
  for (int rank = 0; rank < count_of(bestsellers) && count_of(listed) < n; ++rank) {
    if (counts_[bestsellers[rank]] >= 0) listed.push_back({bestsellers[rank], 1.0 / (rank + 2)});
  }
  for (const int item : history) counts_[item] = 0;
  return listed;
}

std::vector<int> ranks_in(const std::vector<int>& order, const int n_items) {
  std::vector<int> ranks(n_items, count_of(order));
  for (int rank = 0; rank < count_of(order); ++rank) ranks[order[rank]] = rank;
  return ranks;
}

}  // namespace dppl::hybrid
