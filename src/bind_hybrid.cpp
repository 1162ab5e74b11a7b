// R bindings of the order-aware recommender.
#include <Rcpp.h>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <vector>

#include "bind_common.h"
#include "bind_floats.h"
#include "hybrid/ranking/learn_blend.h"
#include "hybrid/ranking/next_items.h"
#include "hybrid/ranking/reasons.h"
#include "hybrid/signals/latent.h"
#include "hybrid/signals/ridge.h"

namespace {

namespace hybrid = dppl::hybrid;

template <typename Body>
auto run(const int threads, const Body& body) {
  decltype(body(std::declval<dppl::ExecutionContext>())) result;
  run_interruptibly([&](const dppl::Job& job) { result = body({threads, job}); });
  return result;
}

// Runs `fit` on the baskets of `data`.
template <typename Fit>
auto fit_signal(const Rcpp::List& data, const int threads, const Fit& fit) {
  const dppl::Orderings core = read_orderings_object(data);
  return run(threads, [&](const dppl::ExecutionContext& context) {
    return fit(hybrid::Baskets(core.lists, core.n_known), context);
  });
}

const double* view_doubles(SEXP vector, const std::size_t n) {
  check_intact(TYPEOF(vector) == REALSXP && static_cast<std::size_t>(Rf_xlength(vector)) == n);
  return REAL_RO(vector);
}

Rcpp::List write_floats(const std::vector<float>& values, const int n_columns) {
  const Rcpp::IntegerVector bits = write_bits(values.data(), values.size());
  return Rcpp::List::create(Rcpp::Named("values") = bits, Rcpp::Named("n_columns") = n_columns);
}

hybrid::FloatTable read_floats(const Rcpp::List& x, const int n_rows) {
  const int n_columns = x["n_columns"];
  check_intact(n_rows >= 0 && n_columns >= 0 && n_columns < INT_MAX / 2);
  const std::size_t size = static_cast<std::size_t>(n_rows) * dppl::round_up(n_columns);
  return {view_bits<float>(x["values"], size), n_columns};
}

hybrid::NeighbourTable read_neighbours(const Rcpp::List& x, const int n_items) {
  const int* const start = view_bits<int>(x["start"], n_items + std::size_t{1});
  check_intact(start[0] == 0 && std::is_sorted(start, start + n_items + 1));
  const auto* const neighbours = view_bits<hybrid::Neighbour>(x["neighbours"], start[n_items]);
  check_intact(
      std::all_of(neighbours, neighbours + start[n_items], [&](const hybrid::Neighbour neighbour) {
        return neighbour.item >= 0 && neighbour.item < n_items;
      }));
  return {start, neighbours};
}

hybrid::Signals read_signals(const Rcpp::List& x) {
  const int n_items = Rf_length(x["share"]);
  const Rcpp::List ridge = x["ridge"];
  const int n_dense = ridge["n_columns"];
  check_intact(n_dense <= n_items);
  return {n_items,
          view_doubles(x["share"], n_items),
          view_doubles(x["lateness"], n_items),
          read_floats(ridge, n_dense),
          {read_neighbours(x["together"], n_items), read_neighbours(x["after"], n_items)},
          read_floats(x["latent"], n_items)};
}

dppl::Lists read_histories(const Rcpp::List& data, const hybrid::Signals& signals) {
  dppl::Orderings core = read_orderings_object(data);
  check_intact(core.n_known <= signals.n_items);
  return std::move(core.lists);
}

template <typename Doubles>
void read_into(Doubles& values, SEXP x) {
  std::copy_n(view_doubles(x, values.size()), values.size(), values.begin());
}

hybrid::Blend read_blend(const Rcpp::List& x) {
  hybrid::Blend blend;
  blend.shortlist_size = x["shortlist_size"];
  check_intact(blend.shortlist_size > 0 && blend.shortlist_size < INT_MAX / 2);
  read_into(blend.retrieval_weights, x["retrieval_weights"]);
  read_into(blend.covariate_range, x["covariate_range"]);
  read_into(blend.ranking, x["ranking"]);
  blend.inverse_temperature = x["inverse_temperature"];
  read_into(blend.in_shortlist, x["in_shortlist"]);
  return blend;
}

Rcpp::List write_blend(const hybrid::Blend& blend) {
  return Rcpp::List::create(Rcpp::Named("shortlist_size") = blend.shortlist_size,
                            Rcpp::Named("retrieval_weights") = blend.retrieval_weights,
                            Rcpp::Named("covariate_range") = blend.covariate_range,
                            Rcpp::Named("ranking") = blend.ranking,
                            Rcpp::Named("inverse_temperature") = blend.inverse_temperature,
                            Rcpp::Named("in_shortlist") = blend.in_shortlist);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_ridge(const Rcpp::List& data, const int size, const double penalty,
                         const int threads) {
  const auto fit = [&](const hybrid::Baskets& baskets, const dppl::ExecutionContext& context) {
    return hybrid::fit_ridge(baskets, size, penalty, context);
  };
  return write_floats(fit_signal(data, threads, fit), size);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_latent(const Rcpp::List& data, const int rank, const double seed,
                          const int threads) {
  const auto fit = [&](const hybrid::Baskets& baskets, const dppl::ExecutionContext& context) {
    return hybrid::fit_latent(baskets, rank, read_seed(seed), context);
  };
  return write_floats(fit_signal(data, threads, fit), rank);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_neighbours(const Rcpp::List& data, const bool after, const int max_neighbours,
                              const int threads) {
  const hybrid::Relation relation = after ? hybrid::Relation::kAfter : hybrid::Relation::kTogether;
  const auto rows = fit_signal(
      data, threads, [&](const hybrid::Baskets& baskets, const dppl::ExecutionContext& context) {
        return hybrid::fit_neighbours(baskets, relation, max_neighbours, context);
      });
  std::vector<int> start{0};
  for (const auto& row : rows) start.push_back(start.back() + dppl::count_of(row));
  Rcpp::IntegerVector bits = allocate_bits<hybrid::Neighbour>(start.back());
  auto* next = reinterpret_cast<hybrid::Neighbour*>(bits.begin());
  for (const auto& row : rows) next = std::copy(row.begin(), row.end(), next);
  return Rcpp::List::create(Rcpp::Named("start") = start, Rcpp::Named("neighbours") = bits);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_best_by_ridge(const Rcpp::List& signals, const Rcpp::List& data, const int n,
                             const int threads) {
  const hybrid::Signals core = read_signals(signals);
  const dppl::Lists histories = read_histories(data, core);
  return write_recommendations(run(threads, [&](const dppl::ExecutionContext& context) {
    return hybrid::best_by_ridge(core, histories, n, context);
  }));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_learn_blend(const Rcpp::List& signals, const Rcpp::List& data,
                           const Rcpp::List& targets, const int shortlist_size, const int n,
                           const int threads) {
  const hybrid::Signals core = read_signals(signals);
  const dppl::Lists histories = read_histories(data, core);
  const dppl::Lists target_lists = read_orderings_object(targets).lists;
  const hybrid::LearnedBlend learned = run(threads, [&](const dppl::ExecutionContext& context) {
    return hybrid::learn_blend(core, histories, target_lists, shortlist_size, n, context);
  });
  return Rcpp::List::create(Rcpp::Named("blend") = write_blend(learned.blend),
                            Rcpp::Named("best") = write_recommendations(learned.best));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_ranking_features() {
  const auto names = hybrid::feature_names();
  Rcpp::CharacterVector signal(names.size());
  Rcpp::CharacterVector view(names.size(), NA_STRING);
  Rcpp::IntegerVector power(names.size());
  for (int i = 0; i < hybrid::kFeatures; ++i) {
    signal[i] = names[i].signal;
    if (names[i].view != nullptr) view[i] = names[i].view;
    power[i] = names[i].power;
  }
  return Rcpp::List::create(Rcpp::Named("signal") = signal, Rcpp::Named("view") = view,
                            Rcpp::Named("power") = power);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_hybrid_next_items(const Rcpp::List& signals, const Rcpp::List& blend,
                                 const Rcpp::List& data, SEXP candidates, const int n,
                                 const int threads) {
  const hybrid::Signals core = read_signals(signals);
  const hybrid::Blend core_blend = read_blend(blend);
  const dppl::Lists histories = read_histories(data, core);
  const std::vector<int> items = from_one_based(candidates);
  check_intact(items.empty() || items.back() < core.n_items);
  return write_recommendations(run(threads, [&](const dppl::ExecutionContext& context) {
    return hybrid::next_items(core, core_blend, histories, items, n, context);
  }));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_hybrid_reasons(const Rcpp::List& signals, const Rcpp::List& blend,
                              const Rcpp::List& data, const Rcpp::List& shown, const int n,
                              const int threads) {
  const hybrid::Signals core = read_signals(signals);
  const hybrid::Blend core_blend = read_blend(blend);
  const dppl::Lists histories = read_histories(data, core);
  const dppl::Lists items = read_histories(shown, core);
  return write_recommendations(run(threads, [&](const dppl::ExecutionContext& context) {
    return hybrid::find_reasons(core, core_blend, histories, items, n, context);
  }));
}
