// R bindings that fit the recommender's signals. Each takes a log from event_log().
#include <Rcpp.h>

#include <algorithm>
#include <vector>

#include "bind_floats.h"
#include "bind_hybrid.h"
#include "hybrid/sequence/training.h"
#include "hybrid/signals/latent.h"
#include "hybrid/signals/popularity.h"
#include "hybrid/signals/ridge.h"

namespace {

namespace hybrid = dppl::hybrid;
using dppl::ExecutionContext;
using Rcpp::Named;

// Returns fit(events, context), for each user's first event with each item.
template <typename Fit>
auto on_first_events(const Rcpp::List& log, const int threads, const Fit& fit) {
  const hybrid::Events events = read_events(log);
  return run_on_threads(threads, [&](const ExecutionContext& context) {
    return events.has_repeats ? fit(hybrid::first_events(events), context) : fit(events, context);
  });
}

template <typename Value>
Rcpp::IntegerVector write_values(const std::vector<Value>& values) {
  return write_bits(values.data(), values.size());
}

Rcpp::List write_floats(const std::vector<float>& values, const int n_columns) {
  return Rcpp::List::create(Named("values") = write_values(values), Named("n_columns") = n_columns);
}

template <typename RowOf>
Rcpp::List write_neighbours(const int n_rows, const RowOf& row_of) {
  std::vector<hybrid::NeighbourTable::Row> rows(n_rows);
  std::vector<int> start{0};
  for (int row = 0; row < n_rows; ++row) {
    rows[row] = row_of(row);
    start.push_back(start.back() + static_cast<int>(rows[row].last - rows[row].first));
  }
  Rcpp::IntegerVector bits = allocate_bits<hybrid::Neighbour>(start.back());
  auto* next = reinterpret_cast<hybrid::Neighbour*>(bits.begin());
  for (const auto& row : rows) next = std::copy(row.begin(), row.end(), next);
  return Rcpp::List::create(Named("start") = start, Named("neighbours") = bits);
}

hybrid::NeighbourTable::Row view_row(const std::vector<hybrid::Neighbour>& row) {
  return {row.data(), row.data() + row.size()};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_popularity(const Rcpp::List& log) {
  const hybrid::Popularity popularity = on_first_events(
      log, 1, [](const hybrid::Events& events, const ExecutionContext& /*context*/) {
        return hybrid::fit_popularity(events);
      });
  return Rcpp::List::create(Named("n_users") = popularity.n_users,
                            Named("lateness") = popularity.lateness);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_ridge(const Rcpp::List& log, const int size, const double penalty,
                         const int threads) {
  if (size == 0) return write_floats({}, 0);
  const auto fit = [&](const hybrid::Events& events, const ExecutionContext& context) {
    return hybrid::fit_ridge(hybrid::Baskets(events), size, penalty, context);
  };
  return write_floats(on_first_events(log, threads, fit), size);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_latent(const Rcpp::List& log, const int rank, const double seed,
                          const int threads) {
  if (rank == 0) return write_floats({}, 0);
  const auto fit = [&](const hybrid::Events& events, const ExecutionContext& context) {
    return hybrid::fit_latent(hybrid::Baskets(events), rank, read_seed(seed), context);
  };
  return write_floats(on_first_events(log, threads, fit), rank);
}

// Fits the rows of `items` in each of the `tables`, which are by Relation, to at most `sizes`
// neighbours. Other rows stay as they are, or are empty if the tables end before them.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_neighbours(const Rcpp::List& log, const Rcpp::List& tables, SEXP items,
                              const std::vector<int>& sizes, const int threads) {
  using Rows = std::vector<std::vector<hybrid::Neighbour>>;
  const std::vector<int> fitted = from_one_based(items);
  const int n_items = Rf_length(log["items"]);
  std::vector<int> place(n_items, -1);
  for (int k = 0; k < dppl::count_of(fitted); ++k) place.at(fitted[k]) = k;
  const auto fit = [&](const hybrid::Events& events, const ExecutionContext& context) {
    const hybrid::Baskets baskets(events);
    std::vector<Rows> rows;
    for (const int size : sizes) {
      const auto relation = static_cast<hybrid::Relation>(rows.size());
      rows.push_back(hybrid::fit_neighbours(baskets, relation, fitted, size, context));
    }
    return rows;
  };
  std::vector<Rows> rows = on_first_events(log, threads, fit);
  Rcpp::List result(tables.size());
  for (int relation = 0; relation < dppl::count_of(rows); ++relation) {
    const auto table = Rcpp::as<Rcpp::List>(tables.at(relation));
    const int n_old = Rf_length(table["start"]) - 1;
    const hybrid::NeighbourTable old = read_neighbours(table, n_old, n_items);
    const Rows fresh = std::move(rows[relation]);
    result[relation] = write_neighbours(n_items, [&](const int item) {
      if (place[item] >= 0) return view_row(fresh[place[item]]);
      return item < n_old ? old[item] : hybrid::NeighbourTable::Row{};
    });
  }
  result.names() = tables.names();
  return result;
}

// `items` count from 0. `start` holds parameters to refine, or none.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_fit_sequence(const Rcpp::List& log, const std::vector<int>& items,
                                     SEXP start, const double seed, const int threads) {
  const std::size_t n =
      Rf_length(start) > 0 ? hybrid::SequenceLayout{dppl::count_of(items)}.size() : 0;
  const auto* const first = view_bits<float>(start, n);
  const auto fit = [&](const hybrid::Events& events, const ExecutionContext& context) {
    return hybrid::fit_sequence(events, items, {first, first + n}, read_seed(seed), context);
  };
  return write_values(on_first_events(log, threads, fit));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_sales(const Rcpp::List& log, const std::vector<double>& dates) {
  const hybrid::SalesByDate found =
      dates.empty() ? hybrid::SalesByDate{} : hybrid::fit_sales(read_events(log), dates);
  const auto row_of = [&](const int date) { return view_row(found.bestsellers[date]); };
  return Rcpp::List::create(Named("dates") = dates, Named("values") = write_values(found.sales),
                            Named("bestsellers") = write_neighbours(dppl::count_of(dates), row_of));
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_fit_reorders(const Rcpp::List& log) {
  return write_values(hybrid::fit_reorders(read_events(log)));
}

// The parameters end with the items' input embeddings and then their output embeddings.
// [[Rcpp::export(rng = false)]]
int cpp_embedding_size() { return hybrid::kEmbedding; }
