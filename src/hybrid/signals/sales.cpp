#include "hybrid/signals/sales.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "common/numerics.h"
#include "common/top_n.h"

namespace dppl::hybrid {
namespace {

using options::kSalesHalfLives;
constexpr int kScales = kSalesHalfLives.size();
using PerScale = std::array<double, kScales>;

PerScale decays_over(const double n_days) {
  PerScale decays{};
  for (int k = 0; k < kScales; ++k) decays[k] = std::exp2(-n_days / kSalesHalfLives[k]);
  return decays;
}

struct Counts {
  void add(const Counts& other, const PerScale& decays) {
    for (int k = 0; k < kScales; ++k) decayed[k] += decays[k] * other.decayed[k];
    plain += other.plain;
    first_day = std::min(first_day, other.first_day);
  }

  PerScale decayed{};
  double plain = 0;
  double first_day = kInfinity;
};

constexpr PerScale kNoDecay{1, 1, 1};

// Each event counts for the first date that is not before it. Items vary fastest.
std::vector<Counts> count_by_date(const Events& events, const std::vector<double>& dates) {
  std::vector<Counts> counts(dates.size() * events.n_items);
  for (int user = 0; user < events.lists.count(); ++user) {
    const List items = events.lists[user];
    const double weight = events.weight[user];
    events.each_basket(user, 0, items.size, [&](const int first, const int end) {
      const double day = events.day_of(user, first);
      const auto date = std::lower_bound(dates.begin(), dates.end(), day);
      if (date == dates.end()) return;
      const PerScale decays = decays_over(*date - day);
      Counts* const of_date = &counts[(date - dates.begin()) * events.n_items];
      for (int k = first; k < end; ++k) {
        of_date[items.item[k]].add({{weight, weight, weight}, weight, day}, decays);
      }
    });
  }
  return counts;
}

Sales sales_of(const Counts& own, const Counts& total, const double date) {
  Sales sales{{}, static_cast<float>(std::max(date - own.first_day, 0.0))};
  // An item that has not sold yet counts as half a sale, which keeps its logarithm finite.
  const double overall = std::max(own.plain, 0.5) / std::max(total.plain, 1.0);
  for (int k = 0; k < kScales; ++k) {
    const double prior = options::kSalesPriorShare * total.decayed[k] + options::kSalesPriorCount;
    sales.share[k] =
        static_cast<float>((own.decayed[k] + prior * overall) / (total.decayed[k] + prior));
  }
  return sales;
}

}  // namespace

SalesByDate fit_sales(const Events& events, const std::vector<double>& dates) {
  std::vector<Counts> counts = count_by_date(events, dates);
  SalesByDate result;
  for (std::size_t date = 0; date < dates.size(); ++date) {
    Counts* const own = &counts[date * events.n_items];
    const PerScale decays = decays_over(date > 0 ? dates[date] - dates[date - 1] : 0);
    Counts total;
    for (int item = 0; item < events.n_items; ++item) {
      if (date > 0) own[item].add(own[item - events.n_items], decays);
      total.add(own[item], kNoDecay);
    }
    TopN top(options::kBestsellers);
    for (int item = 0; item < events.n_items; ++item) {
      result.sales.push_back(sales_of(own[item], total, dates[date]));
      if (own[item].plain > 0) top.offer({item, result.sales.back().share[kBestsellerScale]});
    }
    std::vector<Neighbour>& bestsellers = result.bestsellers.emplace_back();
    for (const Scored& best : std::move(top).sorted()) {
      bestsellers.push_back({best.item, static_cast<float>(best.score)});
    }
  }
  return result;
}

}  // namespace dppl::hybrid
