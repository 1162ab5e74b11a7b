#include "hybrid/signals/popularity.h"

#include <cmath>
#include <numeric>

#include "hybrid/options.h"

namespace dppl::hybrid {

Popularity fit_popularity(const Events& events) {
  std::vector<double> n_users(events.n_items);
  std::vector<double> lateness(events.n_items);
  for (int user = 0; user < events.lists.count(); ++user) {
    const List items = events.lists[user];
    const double n_copies = events.weight[user];
    events.each_basket(user, 0, items.size, [&](const int first, const int end) {
      const double middle = (first + end) / 2.0 / items.size;
      const double weight = n_copies * std::exp2(options::kLatenessHalfLives * (middle - 1));
      for (int k = first; k < end; ++k) {
        n_users[items.item[k]] += n_copies;
        lateness[items.item[k]] += weight;
      }
    });
  }
  const double mean_weight = std::accumulate(lateness.begin(), lateness.end(), 0.0) /
                             std::accumulate(n_users.begin(), n_users.end(), 0.0);
  for (int item = 0; item < events.n_items; ++item) {
    lateness[item] = std::log((lateness[item] / mean_weight + options::kLatenessPriorCount) /
                              (n_users[item] + options::kLatenessPriorCount));
  }
  return {n_users, lateness};
}

}  // namespace dppl::hybrid
