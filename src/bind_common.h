#pragma once

#include <Rcpp.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "common/intact.h"
#include "common/lists.h"
#include "common/parallel/job.h"
#include "common/sweep_batch.h"
#include "common/top_n.h"

// Conversions that several binding files share. R counts from 1 and the core from 0.
std::vector<int> from_one_based(SEXP values);
Rcpp::IntegerVector to_one_based(const std::vector<int>& values);

dppl::Orderings read_orderings_object(const Rcpp::List& x);

// The users of an `orderings` object, with their weights not counted out.
inline int count_user_rows(const Rcpp::List& x) {
  return std::max(Rf_length(x[x.containsElementNamed("user_start") ? "user_start" : "start"]) - 1,
                  0);
}

using dppl::check_intact;

// A seed is a whole number below 2^53, held in a double.
inline std::uint64_t read_seed(const double seed) { return static_cast<std::uint64_t>(seed); }

inline dppl::SweepBatch read_sweep_batch(const Rcpp::List& x) {
  const std::vector<int> strides = x["strides"];
  return {x["warmup"],     x["n_before"],  x["n_kept"],
          strides.front(), strides.back(), x["is_provisional"]};
}

// Frees each value once R has its copy.
template <typename Value, typename Writer>
Rcpp::List write_each(std::vector<Value> values, const Writer& write) {
  Rcpp::List result(values.size());
  for (int i = 0; i < dppl::count_of(values); ++i) result[i] = write(std::exchange(values[i], {}));
  return result;
}

// The columns `n` (by list), `item` and `score`.
Rcpp::List write_recommendations(const std::vector<std::vector<dppl::Scored>>& best);

template <typename Row, typename Field>
auto column(const std::vector<Row>& rows, const Field& field) {
  std::vector<decltype(field(rows.front()))> values(rows.size());
  std::transform(rows.begin(), rows.end(), values.begin(), field);
  return values;
}

// Runs the work off R's thread. Meanwhile it answers Ctrl-C, and passes the number of steps done to
// the R function `progress`, if there is one.
void run_interruptibly(const std::function<void(dppl::Job&)>& work, SEXP progress = R_NilValue);

// A model's data in the form that its sampler reads. R holds it for the length of a run.
template <typename Prepare>
SEXP prepare_for_run(const Prepare& prepare) {
  using Data = decltype(prepare());
  std::unique_ptr<Data> data;
  run_interruptibly([&](const dppl::Job& /*job*/) { data = std::make_unique<Data>(prepare()); });
  return Rcpp::XPtr<Data>(data.release());
}

template <typename Data>
const Data& prepared_data(SEXP pointer) {
  return *Rcpp::XPtr<Data>(pointer).checked_get();
}
