#include "hybrid/signals/reorders.h"

#include <cmath>

#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

struct Mean {
  void add(const double value, const double weight) {
    sum += weight * value;
    count += weight;
  }
  void add(const Mean& other) {
    sum += other.sum;
    count += other.count;
  }
  // The overall mean has a small prior of its own, which keeps it positive.
  float shrunk_to(const Mean& all) const {
    const double overall = (all.sum + 0.5) / (all.count + 1);
    return static_cast<float>((sum + options::kReorderPriorCount * overall) /
                              (count + options::kReorderPriorCount));
  }

  double sum = 0;
  double count = 0;
};

struct Tally {
  Mean share;
  Mean rate;
  Mean log_gap;
};

// One user's purchases of an item.
struct Purchases {
  int count = 0;
  int first_basket = 0;
  double last_day = 0;
  double log_gaps = 0;
};

void tally_user(const Events& events, const int user, std::vector<Purchases>& purchases,
                std::vector<Tally>& tallies) {
  const List items = events.lists[user];
  int n_baskets = 0;
  events.each_basket(user, 0, items.size, [&](const int first, const int end) {
    const double day = events.day_of(user, first);
    for (int k = first; k < end; ++k) {
      Purchases& own = purchases[items.item[k]];
      if (own.count++ == 0) own = {1, n_baskets, day, 0};
      if (day > own.last_day) own.log_gaps += std::log1p(day - own.last_day);
      own.last_day = day;
    }
    ++n_baskets;
  });
  const double weight = events.weight[user];
  for (const int item : items) {
    Purchases& own = purchases[item];
    const double n_again = own.count - 1;
    const int n_later = n_baskets - 1 - own.first_basket;
    if (own.count > 0 && n_later > 0) {
      tallies[item].share.add(n_again > 0 ? 1 : 0, weight);
      tallies[item].rate.add(n_again / n_later, weight);
      if (n_again > 0) tallies[item].log_gap.add(own.log_gaps / n_again, weight);
    }
    own.count = 0;
  }
}

}  // namespace

std::vector<Reorders> fit_reorders(const Events& events) {
  std::vector<Purchases> purchases(events.n_items);
  std::vector<Tally> tallies(events.n_items);
  for (int user = 0; user < events.lists.count(); ++user) {
    tally_user(events, user, purchases, tallies);
  }
  Tally all;
  for (const Tally& tally : tallies) {
    all.share.add(tally.share);
    all.rate.add(tally.rate);
    all.log_gap.add(tally.log_gap);
  }
  std::vector<Reorders> reorders;
  reorders.reserve(tallies.size());
  for (const Tally& tally : tallies) {
    reorders.push_back({tally.share.shrunk_to(all.share), tally.rate.shrunk_to(all.rate),
                        events.day.empty() ? 0 : tally.log_gap.shrunk_to(all.log_gap)});
  }
  return reorders;
}

}  // namespace dppl::hybrid
