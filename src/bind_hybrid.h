#pragma once

#include <Rcpp.h>

#include <utility>
#include <vector>

#include "bind_common.h"
#include "common/parallel/execution_context.h"
#include "hybrid/ranking/blend.h"

// Conversions that the recommender's bindings share.

// `log` is from event_log() in R.
dppl::hybrid::Events read_events(const Rcpp::List& log);
// Both are views, which last as long as what they read.
dppl::hybrid::NeighbourTable read_neighbours(const Rcpp::List& table, int n_rows, int n_items);
dppl::hybrid::Signals read_signals(const Rcpp::List& signals);

dppl::hybrid::Blend read_blend(const Rcpp::List& blend);
Rcpp::List write_blend(const dppl::hybrid::Blend& blend);

// One for the whole history of each user, asked on the given days.
std::vector<dppl::hybrid::Query> whole_histories(const dppl::hybrid::Events& events,
                                                 const std::vector<double>& today);

// Returns body(context), which runs off R's thread.
template <typename Body>
auto run_on_threads(const int threads, const Body& body) {
  decltype(body(std::declval<dppl::ExecutionContext>())) result;
  run_interruptibly([&](const dppl::Job& job) { result = body({threads, job}); });
  return result;
}
