#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "common/lists.h"

namespace dppl {

struct Scored {
  int item;
  double score;
};

// Keeps the n best of the items offered. Equal scores go to the lower item number.
class TopN {
 public:
  explicit TopN(const int n) : n_(n) {}

  bool is_full() const { return count_of(heap_) == n_; }
  // The score to beat, once full.
  double lowest() const {
    return heap_.empty() ? std::numeric_limits<double>::infinity() : heap_.front().score;
  }

  void offer(const Scored candidate) {
    if (is_full()) {
      if (heap_.empty() || !IsBetter{}(candidate, heap_.front())) return;
      std::pop_heap(heap_.begin(), heap_.end(), IsBetter{});
      heap_.pop_back();
    }
    heap_.push_back(candidate);
    std::push_heap(heap_.begin(), heap_.end(), IsBetter{});
  }

  // Best first.
  std::vector<Scored> sorted() && {
    std::sort_heap(heap_.begin(), heap_.end(), IsBetter{});
    return std::move(heap_);
  }

 private:
  // A type, since the heap's algorithms would call a function through its pointer.
  struct IsBetter {
    bool operator()(const Scored& a, const Scored& b) const {
      return a.score > b.score || (a.score == b.score && a.item < b.item);
    }
  };

  int n_;
  std::vector<Scored> heap_;
};

// At most `max_count` of the numbers below `n`, in decreasing order of value_of(number).
template <typename ValueOf>
std::vector<int> largest_first(const int n, const int max_count, const ValueOf& value_of) {
  TopN top(max_count);
  for (int i = 0; i < n; ++i) top.offer({i, value_of(i)});
  std::vector<int> numbers;
  for (const Scored& best : std::move(top).sorted()) numbers.push_back(best.item);
  return numbers;
}

}  // namespace dppl
