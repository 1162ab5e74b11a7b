#include "hybrid/ranking/habits.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

using options::kHabitHalfLives;
using options::kVisitDecays;

float log_of(const double value) { return std::log(static_cast<float>(value)); }

float log_odds(const double n_for, const double n_all) {
  return log_of((n_for + 0.5) / (n_all - n_for + 0.5));
}

}  // namespace

std::vector<FeatureName> habit_feature_names(const bool has_calendar) {
  std::vector<FeatureName> names{{"own_count", "8 visits"},  {"own_count", "2 visits"},
                                 {"own_count", "whole"},     {"own_rate", nullptr},
                                 {"visits_since", nullptr},  {"own_basket_size", nullptr},
                                 {"reorder_share", nullptr}, {"reorder_rate", nullptr}};
  if (has_calendar) {
    names.insert(names.end(), {{"own_count", "30 days"},
                               {"own_count", "120 days"},
                               {"days_since", nullptr},
                               {"usual_gap", nullptr},
                               {"overdue", nullptr}});
  }
  return names;
}

Habits::Habits(const Events& events, const Query& query, const Signals& signals, const bool is_open)
    : signals_(signals), date_(query.date), today_(query.today) {
  const List items = events.lists[query.user];
  const int n_closed =
      is_open ? start_of_last_tie(events.lists.ties(query.user), query.cut) : query.cut;
  count_purchases(events, query.user, n_closed);

  std::vector<int> cart(items.item + n_closed, items.item + query.cut);
  std::sort(cart.begin(), cart.end());
  const auto in_cart = std::remove_if(
      purchases_.begin(), purchases_.end(),
      [&](const Purchases& own) { return std::binary_search(cart.begin(), cart.end(), own.item); });
  cart_size_ = count_of(cart);
  n_again_in_cart_ = static_cast<int>(purchases_.end() - in_cart);
  purchases_.erase(in_cart, purchases_.end());
  if (!cart.empty()) today_ = events.day_of(query.user, n_closed);

  const auto rough_score = [](const Purchases& own) {
    return own.by_visits[0] + options::kHabitOffset * static_cast<float>(own.count);
  };
  std::stable_sort(
      purchases_.begin(), purchases_.end(),
      [&](const Purchases& a, const Purchases& b) { return rough_score(a) > rough_score(b); });
  for (const Purchases& own : purchases_) items_.push_back({own.item, rough_score(own)});
}

void Habits::count_purchases(const Events& events, const int user, const int n_events) {
  const List items = events.lists[user];
  std::vector<std::pair<int, int>> item_visits;
  item_visits.reserve(n_events);
  events.each_basket(user, 0, n_events, [&](const int first, const int end) {
    for (int k = first; k < end; ++k) item_visits.emplace_back(items.item[k], n_visits());
    visits_.push_back({events.day_of(user, first), end - first, 0});
  });
  std::sort(item_visits.begin(), item_visits.end());

  // What a purchase at each visit adds to the decayed counts.
  std::vector<Purchases> terms(visits_.size());
  for (int visit = 0; visit < n_visits(); ++visit) {
    for (int k = 0; k < count_of(kVisitDecays); ++k) {
      terms[visit].by_visits[k] =
          static_cast<float>(std::pow(kVisitDecays[k], n_visits() - 1 - visit));
    }
    for (int k = 0; k < count_of(kHabitHalfLives); ++k) {
      const double n_days = visits_.back().day - visits_[visit].day;
      terms[visit].by_days[k] = static_cast<float>(std::exp2(-n_days / kHabitHalfLives[k]));
    }
  }
  for (const auto& [item, visit] : item_visits) {
    if (purchases_.empty() || purchases_.back().item != item) {
      purchases_.push_back({item, 0, visit, visit, {}, {}, 0});
    }
    Purchases& own = purchases_.back();
    if (own.count++ > 0) {
      ++visits_[visit].n_again;
      own.log_gaps += log_of(1 + visits_[visit].day - visits_[own.last_visit].day);
    }
    own.last_visit = visit;
    for (int k = 0; k < count_of(kVisitDecays); ++k) own.by_visits[k] += terms[visit].by_visits[k];
    for (int k = 0; k < count_of(kHabitHalfLives); ++k) own.by_days[k] += terms[visit].by_days[k];
  }
}

double Habits::usual_visit_gap() const {
  return n_visits() > 1 ? (visits_.back().day - visits_.front().day) / (n_visits() - 1) : 0;
}

void Habits::fill(Choice& choice) const {
  if (choice.n_alternatives == 0) return;
  // The next visit is today at the earliest, and seldom before the user's usual gap has passed.
  const double visit_day =
      cart_size_ > 0 ? today_ : std::max(today_, visits_.back().day + usual_visit_gap());
  for (int k = 0; k < choice.n_alternatives; ++k) {
    const Purchases& own = purchases_[k];
    const Reorders& all = signals_.reorders[own.item];
    int feature = 0;
    const auto set = [&](const float value) { choice[feature++][k] = value; };
    set(log_of(items_[k].score));
    set(log_of(own.by_visits[1] + options::kHabitOffset));
    set(log_of(own.count));
    set(log_of((own.count - 0.5) / (n_visits() - own.first_visit)));
    set(log_of(n_visits() - own.last_visit));
    set(log_of(visits_[own.last_visit].size));
    set(2 * log_of(all.share));
    set(2 * log_of(all.rate));
    if (!signals_.has_calendar) continue;
    const float log_since = log_of(1 + visit_day - visits_[own.last_visit].day);
    // The item's gap among all users counts as one more of the user's own.
    const float log_gap = (own.log_gaps + all.log_gap) / static_cast<float>(own.count);
    for (const float count : own.by_days) set(log_of(count + options::kHabitOffset));
    set(log_since);
    set(log_gap);
    set(log_since - log_gap);
  }
}

std::vector<float> Habits::summary() const {
  if (visits_.empty()) return std::vector<float>(kSummarySize);
  double n_events = 0;
  double n_again = 0;
  double recent_events = 0;
  double recent_again = 0;
  for (int visit = 1; visit < n_visits(); ++visit) {
    n_events += visits_[visit].size;
    n_again += visits_[visit].n_again;
    recent_events = kVisitDecays[1] * recent_events + visits_[visit].size;
    recent_again = kVisitDecays[1] * recent_again + visits_[visit].n_again;
  }
  double expected = 1e-3;
  double share = 1e-6;
  for (const Purchases& own : purchases_) {
    expected += signals_.reorders[own.item].rate;
    share += signals_.n_dates > 0 ? signals_.sales_on(date_, own.item).share[kBestsellerScale]
                                  : signals_.share[own.item];
  }
  const double mean_size = (n_events + visits_[0].size) / n_visits();
  return {log_odds(n_again, n_events),
          log_odds(recent_again, recent_events),
          log_odds(n_again_in_cart_, cart_size_),
          n_visits() == 1 ? 1.0F : 0.0F,
          log_of(n_visits()),
          log_of(mean_size),
          log_of(expected),
          log_of(share),
          log_of(1 + count_of(purchases_)),
          log_of(1 + std::max(today_ - visits_.back().day, 0.0))};
}

}  // namespace dppl::hybrid
