#include "mixture/panel/columns.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/simd/vector_math.h"

namespace dppl::mixture::panel {
namespace {

struct UserCells {
  const int* items;
  const double* rates;
  const ColumnScores::Run* runs;
  int n_runs;
};

template <bool kIsPersonal>
DPPL_KERNEL void score_kernel(const WeightRows weights, const WeightRows log_weights,
                              const UserCells cells, const double kappa, double* const scores) {
  for (int block = 0; block < weights.width / kColumnBlock; ++block) {
    Doubles total{};
    for (int run = 0, cell = 0; run < cells.n_runs; ++run) {
      const auto [end, n_chosen] = cells.runs[run];
      Doubles sum_of_logs{};
      Doubles product{1, 1, 1, 1};
      for (; cell < end; ++cell) {
        const Doubles mass = doubles_at(weights[cells.items[cell]], block) * cells.rates[cell];
        sum_of_logs += doubles_at(log_weights[cells.items[cell]], block);
        if constexpr (kIsPersonal) {
          product *= 1 + mass;
        } else {
          total -= mass;
        }
      }
      total += static_cast<double>(n_chosen) * sum_of_logs;
      if constexpr (kIsPersonal) {
        take_log(product);
        total -= (kappa + n_chosen) * product;
      }
    }
    doubles_at(scores, block) = total;
  }
}

DPPL_KERNEL void exp_kernel(double* const values, const int n, const double highest) {
  for (int block = 0; block < n / kColumnBlock; ++block) {
    Doubles x = doubles_at(values, block) - highest;
    replace_where(x > 0, x, Doubles{});
    take_exp(x);
    doubles_at(values, block) = x;
  }
}

}  // namespace

Columns::Columns(const int n_items, const int n_columns)
    : n_items_(n_items),
      width_(padded_width(n_columns)),
      weights_(static_cast<std::size_t>(n_items) * width_),
      log_weights_(weights_.size()) {}

void Columns::make_room(const int column) {
  if (column < width_) return;
  Columns wider(n_items_, column + 1);
  for (int item = 0; item < n_items_; ++item) {
    const std::size_t first = static_cast<std::size_t>(item) * wider.width_;
    std::copy_n(weights()[item], width_, &wider.weights_[first]);
    std::copy_n(log_weights()[item], width_, &wider.log_weights_[first]);
  }
  *this = std::move(wider);
}

void Columns::set(const int column, const Component& component) {
  make_room(column);
  const double total = component.total_weight();
  for (const Cell& cell : component.cells) {
    if (cell.item >= n_items_) continue;
    const std::size_t at = static_cast<std::size_t>(cell.item) * width_ + column;
    weights_[at] = floored(cell.weight / total);
    log_weights_[at] = std::log(weights_[at]);
  }
}

void Columns::copy(const int from, const int to) {
  make_room(to);
  for (std::size_t first = 0; first < weights_.size(); first += width_) {
    weights_[first + to] = weights_[first + from];
    log_weights_[first + to] = log_weights_[first + from];
  }
}

Component draw_from_prior(const int n_items, const PlackettLuce& model, const double beta,
                          Rng& rng) {
  Component component;
  component.pool = 1;
  split_pool(component, n_items, model, beta, rng);
  return component;
}

std::vector<double>& ColumnScores::score(const Columns& columns, const int user,
                                         const double* const exposures, const double kappa) {
  // No weight is above 1, so a run that ends at this bound cannot overflow.
  constexpr double kMaxProduct = 1e100;
  const List items = data_.cells[user];
  const int* const n_chosen = data_.n_chosen.data() + data_.first_cell(user);
  const double scale = kappa > 0 ? 1 / kappa : 1;
  if (count_of(runs_) <= items.size) {
    runs_.resize(items.size + 1);
    rates_.resize(items.size);
  }
  int n_runs = 0;
  double bound = 1;
  for (int cell = 0; cell < items.size; ++cell) {
    rates_[cell] = exposures[cell] * scale;
    bound *= 1 + rates_[cell];
    const bool is_full = bound > kMaxProduct;
    if (is_full) bound = 1;
    runs_[n_runs] = {cell + 1, n_chosen[cell]};
    n_runs +=
        static_cast<int>(is_full || cell + 1 == items.size || n_chosen[cell + 1] != n_chosen[cell]);
  }

  scores_.resize(columns.width());
  const UserCells cells{items.item, rates_.data(), runs_.data(), n_runs};
  if (kappa > 0) {
    run_vectorised<score_kernel<true>>(columns.weights(), columns.log_weights(), cells, kappa,
                                       scores_.data());
  } else {
    run_vectorised<score_kernel<false>>(columns.weights(), columns.log_weights(), cells, kappa,
                                        scores_.data());
  }
  return scores_;
}

void to_relative_scores(std::vector<double>& scores, const std::vector<double>& prior) {
  double highest = -kInfinity;
  for (std::size_t c = 0; c < prior.size(); ++c)
    highest = prior[c] > 0 ? std::max(highest, scores[c]) : highest;
  run_vectorised<exp_kernel>(scores.data(), count_of(scores), highest);
}

void to_running_sums(std::vector<double>& scores, const std::vector<double>& prior) {
  to_relative_scores(scores, prior);
  double sum = 0;
  for (std::size_t c = 0; c < prior.size(); ++c) scores[c] = sum += prior[c] * scores[c];
}

}  // namespace dppl::mixture::panel
