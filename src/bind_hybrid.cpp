// R bindings of the order-aware recommender. R has no floats, so it holds their bits in integers.
#include <Rcpp.h>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <vector>

#include "bind_common.h"
#include "hybrid/latent.h"
#include "hybrid/next_items.h"
#include "hybrid/reasons.h"
#include "hybrid/ridge.h"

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
  return run(threads, [&](const dppl::ExecutionContext& work) {
    return fit(hybrid::Baskets(core.lists, core.n_known), work);
  });
}

template <typename Value>
Rcpp::IntegerVector words_for(const std::size_t n) {
  return Rcpp::no_init(static_cast<R_xlen_t>(n * sizeof(Value) / sizeof(int)));
}

// The n values of a vector, in place.
template <typename Value>
const Value* view_of(SEXP vector, const int type, const std::size_t n) {
  const std::size_t length = type == INTSXP ? n * sizeof(Value) / sizeof(int) : n;
  check_intact(TYPEOF(vector) == type && static_cast<std::size_t>(Rf_xlength(vector)) == length);
  return static_cast<const Value*>(DATAPTR_RO(vector));
}

Rcpp::List write_floats(const std::vector<float>& values, const int n_columns) {
  Rcpp::IntegerVector words = words_for<float>(values.size());
  std::copy(values.begin(), values.end(), reinterpret_cast<float*>(words.begin()));
  return Rcpp::List::create(Rcpp::Named("values") = words, Rcpp::Named("n_columns") = n_columns);
}

hybrid::FloatTable read_floats(const Rcpp::List& x, const int n_rows) {
  const int n_columns = x["n_columns"];
  check_intact(n_rows >= 0 && n_columns >= 0 && n_columns < INT_MAX / 2);
  const std::size_t size = static_cast<std::size_t>(n_rows) * dppl::round_up(n_columns);
  return {view_of<float>(x["values"], INTSXP, size), n_columns};
}

hybrid::LinkTable read_links(const Rcpp::List& x, const int n_items) {
  const int* const start = view_of<int>(x["start"], INTSXP, n_items + std::size_t{1});
  check_intact(start[0] == 0 && std::is_sorted(start, start + n_items + 1));
  const auto* const links = view_of<hybrid::Link>(x["links"], INTSXP, start[n_items]);
  check_intact(std::all_of(links, links + start[n_items], [&](const hybrid::Link link) {
    return link.item >= 0 && link.item < n_items;
  }));
  return {start, links};
}

hybrid::Signals read_signals(const Rcpp::List& x) {
  const int n_items = Rf_length(x["share"]);
  const Rcpp::List ridge = x["ridge"];
  const int n_dense = ridge["n_columns"];
  check_intact(n_dense <= n_items);
  return {n_items,
          view_of<double>(x["share"], REALSXP, n_items),
          view_of<double>(x["lateness"], REALSXP, n_items),
          read_floats(ridge, n_dense),
          {read_links(x["together"], n_items), read_links(x["after"], n_items)},
          read_floats(x["latent"], n_items)};
}

dppl::Lists read_histories(const Rcpp::List& data, const hybrid::Signals& signals) {
  dppl::Orderings core = read_orderings_object(data);
  check_intact(core.n_known <= signals.n_items);
  return std::move(core.lists);
}

template <typename Doubles>
void read_into(Doubles& values, SEXP x) {
  std::copy_n(view_of<double>(x, REALSXP, values.size()), values.size(), values.begin());
}

hybrid::Blend read_blend(const Rcpp::List& x) {
  hybrid::Blend blend;
  blend.shortlist_size = x["shortlist_size"];
  check_intact(blend.shortlist_size > 0 && blend.shortlist_size < INT_MAX / 2);
  read_into(blend.mixture, x["mixture"]);
  read_into(blend.context_range, x["context_range"]);
  read_into(blend.ranking, x["ranking"]);
  blend.sharpness = x["sharpness"];
  read_into(blend.cover, x["cover"]);
  return blend;
}

Rcpp::List write_blend(const hybrid::Blend& blend) {
  return Rcpp::List::create(
      Rcpp::Named("shortlist_size") = blend.shortlist_size, Rcpp::Named("mixture") = blend.mixture,
      Rcpp::Named("context_range") = blend.context_range, Rcpp::Named("ranking") = blend.ranking,
      Rcpp::Named("sharpness") = blend.sharpness, Rcpp::Named("cover") = blend.cover);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_ridge(const Rcpp::List& data, const int size, const double penalty,
                         const int threads) {
  const auto fit = [&](const hybrid::Baskets& baskets, const dppl::ExecutionContext& work) {
    return hybrid::fit_ridge(baskets, size, penalty, work);
  };
  return write_floats(fit_signal(data, threads, fit), size);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_latent(const Rcpp::List& data, const int rank, const double seed,
                          const int threads) {
  const auto fit = [&](const hybrid::Baskets& baskets, const dppl::ExecutionContext& work) {
    return hybrid::fit_latent(baskets, rank, read_seed(seed), work);
  };
  return write_floats(fit_signal(data, threads, fit), rank);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_links(const Rcpp::List& data, const bool after, const int most,
                         const int threads) {
  const hybrid::Reach reach = after ? hybrid::Reach::kAfter : hybrid::Reach::kTogether;
  const auto rows = fit_signal(
      data, threads, [&](const hybrid::Baskets& baskets, const dppl::ExecutionContext& work) {
        return hybrid::fit_links(baskets, reach, most, work);
      });
  std::vector<int> start{0};
  for (const auto& row : rows) start.push_back(start.back() + dppl::count_of(row));
  Rcpp::IntegerVector words = words_for<hybrid::Link>(start.back());
  auto* next = reinterpret_cast<hybrid::Link*>(words.begin());
  for (const auto& row : rows) next = std::copy(row.begin(), row.end(), next);
  return Rcpp::List::create(Rcpp::Named("start") = start, Rcpp::Named("links") = words);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_best_by_ridge(const Rcpp::List& signals, const Rcpp::List& data, const int n,
                             const int threads) {
  const hybrid::Signals core = read_signals(signals);
  const dppl::Lists histories = read_histories(data, core);
  return write_recommendations(run(threads, [&](const dppl::ExecutionContext& work) {
    return hybrid::best_by_ridge(core, histories, n, work);
  }));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_learn_blend(const Rcpp::List& signals, const Rcpp::List& data,
                           const Rcpp::List& futures, const int shortlist_size, const int n,
                           const int threads) {
  const hybrid::Signals core = read_signals(signals);
  const dppl::Lists histories = read_histories(data, core);
  const dppl::Lists later = read_orderings_object(futures).lists;
  const hybrid::LearnedBlend learned = run(threads, [&](const dppl::ExecutionContext& work) {
    return hybrid::learn_blend(core, histories, later, shortlist_size, n, work);
  });
  return Rcpp::List::create(Rcpp::Named("blend") = write_blend(learned.blend),
                            Rcpp::Named("best") = write_recommendations(learned.best));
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
  return write_recommendations(run(threads, [&](const dppl::ExecutionContext& work) {
    return hybrid::next_items(core, core_blend, histories, items, n, work);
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
  return write_recommendations(run(threads, [&](const dppl::ExecutionContext& work) {
    return hybrid::find_reasons(core, core_blend, histories, items, n, work);
  }));
}
