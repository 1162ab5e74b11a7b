// R bindings that ask a fitted recommender.
#include <Rcpp.h>

#include <algorithm>
#include <vector>

#include "bind_hybrid.h"
#include "hybrid/ranking/next_items.h"
#include "hybrid/ranking/reasons.h"
#include "hybrid/ranking/similar_items.h"

namespace {

namespace hybrid = dppl::hybrid;
using dppl::ExecutionContext;

std::vector<int> read_items(SEXP x, const hybrid::Signals& signals) {
  std::vector<int> items = from_one_based(x);
  for (const int item : items) check_intact(item >= 0 && item < signals.n_items);
  return items;
}

// A fit and some histories, checked against each other.
struct Question {
  Question(const Rcpp::List& fitted, const Rcpp::List& weights, const Rcpp::List& log)
      : signals(read_signals(fitted)),
        blend(read_blend(weights)),
        events(read_events(log)),
        queries(whole_histories(events, log["today"])) {
    check_intact(events.n_items <= signals.n_items);
    check_intact(!blend.reorders || signals.reorders != nullptr);
    const auto can_compute = [&](const std::vector<int>& features) {
      return signals.n_dates > 0 || std::none_of(features.begin(), features.end(), [](const int f) {
               return f >= hybrid::kAge && f < hybrid::kItemFeatures;
             });
    };
    check_intact(can_compute(blend.features) &&
                 (!blend.reorders || can_compute(blend.reorders->features)));
  }

  hybrid::Signals signals;
  hybrid::Blend blend;
  hybrid::Events events;
  std::vector<hybrid::Query> queries;
};

}  // namespace

// `candidates` is NULL for all items.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_hybrid_next_items(const Rcpp::List& signals, const Rcpp::List& blend,
                                 const Rcpp::List& log, SEXP candidates, const int n,
                                 const bool repeats, const int threads) {
  const Question asked(signals, blend, log);
  hybrid::Request request{n, repeats && asked.blend.reorders.has_value(), {}};
  if (Rf_isNull(candidates) == FALSE) request.candidates = read_items(candidates, asked.signals);
  const auto answer = [&](const ExecutionContext& context) {
    return hybrid::next_items(asked.signals, asked.blend, asked.events, asked.queries, request,
                              context);
  };
  // One user is answered in less time than a thread takes to start.
  return write_recommendations(asked.queries.size() == 1 ? answer({1, dppl::Job{}})
                                                         : run_on_threads(threads, answer));
}

// Each user of the log was shown the next `n_shown` of the `items`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_hybrid_reasons(const Rcpp::List& signals, const Rcpp::List& blend,
                              const Rcpp::List& log, SEXP items, const std::vector<int>& n_shown,
                              const int n, const int threads) {
  const Question asked(signals, blend, log);
  dppl::Lists shown;
  shown.item = read_items(items, asked.signals);
  for (const int size : n_shown) shown.start.push_back(shown.start.back() + size);
  return write_recommendations(run_on_threads(threads, [&](const ExecutionContext& context) {
    return hybrid::find_reasons(asked.signals, asked.blend, asked.events, asked.queries, shown, n,
                                context);
  }));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_similar_items(const Rcpp::List& signals, SEXP items, const int n) {
  const hybrid::Signals core = read_signals(signals);
  const Rcpp::NumericVector n_users = signals["n_users"];
  check_intact(n_users.size() == core.n_items);
  return write_recommendations(
      hybrid::similar_items(core, n_users.begin(), read_items(items, core), n));
}

// The names of a ranker's features: those of the habits if `has_habits`, and then `features`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_feature_names(const std::vector<int>& features, const bool has_habits,
                             const bool has_calendar) {
  std::vector<hybrid::FeatureName> names;
  if (has_habits) names = hybrid::habit_feature_names(has_calendar);
  for (const int feature : features) {
    check_intact(feature >= 0 && feature < hybrid::kFeatures);
    names.push_back(hybrid::name_of_feature(feature));
  }
  Rcpp::CharacterVector signal(names.size());
  Rcpp::CharacterVector view(names.size(), NA_STRING);
  for (int k = 0; k < dppl::count_of(names); ++k) {
    signal[k] = names[k].signal;
    if (names[k].view != nullptr) view[k] = names[k].view;
  }
  return Rcpp::List::create(Rcpp::Named("signal") = signal, Rcpp::Named("view") = view);
}
