#pragma once

#include <vector>

#include "common/top_n.h"
#include "mixture/posterior/membership.h"

namespace dppl::mixture {

// The likeliest next items of one list at a time, without scoring the whole catalogue.
class NextItems {
 public:
  // `allowed` flags the known items that may be recommended, and `candidates` lists them in order.
  NextItems(const Predictive& predictive, const std::vector<int>& candidates,
            const std::vector<char>& allowed);

  // `membership` has scored the list.
  std::vector<Scored> best(List list, const Membership& membership, int n);

 private:
  void consider(int item, TopN& top);
  bool descend(TopN& top);

  const Predictive& predictive_;
  const std::vector<int>& candidates_;
  std::vector<char> open_;  // By item: allowed, not in the list and not yet scored.
  std::vector<int> closed_;
  std::vector<double> factors_;  // By component: its probability over its remaining mass.
  std::vector<int> active_;
  double pooled_score_ = 0;  // Of an item that has no cell anywhere.
};

}  // namespace dppl::mixture
