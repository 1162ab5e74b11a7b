#pragma once

#include <cstddef>
#include <vector>

#include "common/lists.h"

namespace dppl::hybrid {

// Histories divided into their baskets, and the baskets that hold each item.
class Baskets {
 public:
  Baskets(const Lists& histories, int n_items);

  const Lists& histories() const { return histories_; }
  int n_items() const { return holding_.count(); }
  int count() const { return count_of(user_); }
  // A user's baskets have consecutive numbers, the earliest first.
  List operator[](const int basket) const {
    return {histories_.item.data() + start_[basket], start_[basket + 1] - start_[basket]};
  }
  int user(const int basket) const { return user_[basket]; }
  List holding(const int item) const { return holding_[item]; }

 private:
  const Lists& histories_;
  std::vector<int> start_;
  std::vector<int> user_;
  Lists holding_;
};

}  // namespace dppl::hybrid
