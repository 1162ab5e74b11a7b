#pragma once

#include <cmath>

namespace dppl {

// The normalised discounted cumulative gain of one list, with binary relevance.
class Ndcg {
 public:
  // The best possible list has `n_possible` hits.
  explicit Ndcg(const int n_possible) {
    for (int position = 0; position < n_possible; ++position) ideal_gain_ += discount(position);
  }

  // Positions count from 0.
  void add_hit(const int position) { gain_ += discount(position); }
  double value() const { return gain_ / ideal_gain_; }

 private:
  static double discount(const int position) { return 1 / std::log2(position + 2.0); }

  double gain_ = 0;
  double ideal_gain_ = 0;
};

}  // namespace dppl
