#pragma once

#include <vector>

#include "common/top_n.h"
#include "hybrid/retrieval/history.h"

namespace dppl::hybrid {

// Lists that need no fit, for one log. Each thread needs its own.
class Baseline {
 public:
  enum class Own {
    kLeftOut,    // The user's own items are never recommended.
    kAllowed,    // They are like any other.
    kMostBought  // They come first, the most bought at the top.
  };

  // If `is_open`, the items of a history's last basket are never recommended.
  Baseline(const Events& events, const Own own, const bool is_open)
      : events_(events), own_(own), is_open_(is_open), counts_(events.n_items) {}

  // The first n items. `bestsellers` are best first, and `ranks` gives each item's place there.
  std::vector<Scored> best(const Query& query, const std::vector<int>& bestsellers,
                           const std::vector<int>& ranks, int n);

 private:
  const Events& events_;
  Own own_;
  bool is_open_;
  std::vector<int> counts_;  // By item. -1 for one that is ruled out, or is already listed.
};

// Each item's place in `order`. Those that it lacks share the place after its last.
std::vector<int> ranks_in(const std::vector<int>& order, int n_items);

}  // namespace dppl::hybrid
