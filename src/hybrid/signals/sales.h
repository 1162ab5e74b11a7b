#pragma once

#include <array>
#include <vector>

#include "hybrid/options.h"
#include "hybrid/signals/events.h"
#include "hybrid/signals/neighbours.h"

namespace dppl::hybrid {

// How an item was selling on some day.
struct Sales {
  // Its share of the events up to then, decayed at each half-life. Each is at least a little of its
  // share of all time.
  std::array<float, options::kSalesHalfLives.size()> share;
  float age;  // The days since its first sale.
};

// The half-life that says what is a bestseller.
constexpr int kBestsellerScale = 1;

struct SalesByDate {
  std::vector<Sales> sales;                         // Items vary fastest.
  std::vector<std::vector<Neighbour>> bestsellers;  // With their shares.
};

// For each of the rising `dates`, from the events up to it.
SalesByDate fit_sales(const Events& events, const std::vector<double>& dates);

}  // namespace dppl::hybrid
