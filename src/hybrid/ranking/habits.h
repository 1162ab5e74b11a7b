#pragma once

#include <vector>

#include "common/top_n.h"
#include "hybrid/ranking/choice.h"
#include "hybrid/ranking/features.h"
#include "hybrid/retrieval/history.h"

namespace dppl::hybrid {

// The names of the features that Habits::fill() sets.
std::vector<FeatureName> habit_feature_names(bool has_calendar);

// How many numbers Habits::summary() gives.
constexpr int kSummarySize = 10;

// What a user's own purchases say about which of them come again.
class Habits {
 public:
  // If `is_open`, the last basket is still being filled. Its items can't come again, and it does
  // not count as a visit yet.
  Habits(const Events& events, const Query& query, const Signals& signals, bool is_open);

  // The items that can come again, each with a rough score, best first.
  const std::vector<Scored>& items() const { return items_; }
  int n_visits() const { return count_of(visits_); }

  // Sets the first features of a choice among the first of items().
  void fill(Choice& choice) const;
  // What tells how much of the next basket is re-ordered. The first is the log odds so far.
  std::vector<float> summary() const;

 private:
  struct Visit {
    double day;
    int size;
    int n_again;
  };
  struct Purchases {
    int item;
    int count;
    int first_visit;
    int last_visit;
    std::array<float, options::kVisitDecays.size()> by_visits;  // Decayed counts.
    std::array<float, options::kHabitHalfLives.size()> by_days;
    float log_gaps;
  };

  void count_purchases(const Events& events, int user, int n_events);
  double usual_visit_gap() const;

  const Signals& signals_;
  std::vector<Visit> visits_;
  std::vector<Purchases> purchases_;  // In the order of items_.
  std::vector<Scored> items_;
  int date_;
  double today_;
  int cart_size_ = 0;
  int n_again_in_cart_ = 0;
};

}  // namespace dppl::hybrid
