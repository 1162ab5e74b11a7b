#include "bind_hybrid.h"

#include <algorithm>
#include <climits>
#include <cstddef>
#include <functional>

#include "bind_floats.h"

namespace {

namespace hybrid = dppl::hybrid;
using Rcpp::Named;

const double* view_doubles(SEXP vector, const std::size_t n) {
  check_intact(TYPEOF(vector) == REALSXP && static_cast<std::size_t>(Rf_xlength(vector)) == n);
  return REAL_RO(vector);
}

template <typename Doubles>
void read_into(Doubles& values, SEXP x) {
  std::copy_n(view_doubles(x, values.size()), values.size(), values.begin());
}

hybrid::FloatTable read_floats(const Rcpp::List& x, const int n_rows) {
  const int n_columns = x["n_columns"];
  check_intact(n_rows >= 0 && n_columns >= 0 && n_columns < INT_MAX / 2);
  const std::size_t size = static_cast<std::size_t>(n_rows) * dppl::round_up(n_columns);
  return {view_bits<float>(x["values"], size), n_columns};
}

hybrid::SequenceModel read_sequence(const Rcpp::List& x, const int n_items) {
  const hybrid::SequenceLayout layout{Rf_length(x["items"])};
  const int* const items = view_bits<int>(x["items"], layout.n_tokens);
  const int* const end = items + layout.n_tokens;
  check_intact(std::adjacent_find(items, end, std::greater_equal<>()) == end &&
               (items == end || (items[0] >= 0 && end[-1] < n_items)));
  return {layout, view_bits<float>(x["parameters"], layout.size()), items};
}

std::vector<int> read_features(SEXP x) {
  auto features = Rcpp::as<std::vector<int>>(x);
  for (const int feature : features) check_intact(feature >= 0 && feature < hybrid::kFeatures);
  return features;
}

hybrid::Ranker read_ranker(const Rcpp::List& x) {
  hybrid::Ranker ranker;
  read_into(ranker.covariate_range, x["covariate_range"]);
  ranker.logit = Rcpp::as<hybrid::Coefficients>(x["logit"]);
  const Rcpp::NumericMatrix network = x["network"];
  check_intact(!ranker.logit.empty() && network.nrow() % hybrid::kTileColumns == 0);
  ranker.network = {network.nrow(), Rcpp::as<std::vector<float>>(network)};
  ranker.inverse_temperature = x["inverse_temperature"];
  return ranker;
}

Rcpp::List write_ranker(const hybrid::Ranker& ranker) {
  const hybrid::Network& network = ranker.network;
  return Rcpp::List::create(
      Named("covariate_range") = ranker.covariate_range, Named("logit") = ranker.logit,
      Named("network") =
          Rcpp::NumericMatrix(network.n_units, network.n_rows(), network.weights.begin()),
      Named("inverse_temperature") = ranker.inverse_temperature);
}

}  // namespace

hybrid::Events read_events(const Rcpp::List& log) {
  dppl::Orderings core = read_orderings_object(log);
  hybrid::Events events{std::move(core.lists), log["day"], std::move(core.weight), core.n_known,
                        log["has_repeats"]};
  check_intact(events.day.empty() || events.day.size() == events.lists.item.size());
  return events;
}

hybrid::NeighbourTable read_neighbours(const Rcpp::List& table, const int n_rows,
                                       const int n_items) {
  check_intact(n_rows >= 0);
  const int* const start = view_bits<int>(table["start"], n_rows + std::size_t{1});
  return {start, view_bits<hybrid::Neighbour>(table["neighbours"], start[n_rows]), start[n_rows],
          n_items};
}

hybrid::Signals read_signals(const Rcpp::List& signals) {
  const int n_items = Rf_length(signals["share"]);
  const int n_shared = Rf_length(signals["by_share"]);
  const Rcpp::List ridge = signals["ridge"];
  const int n_dense = ridge["n_columns"];
  const Rcpp::List sales = signals["sales"];
  const int n_dates = Rf_length(sales["dates"]);
  const auto neighbours = [&](const char* const name) {
    return read_neighbours(signals[name], n_items, n_items);
  };
  check_intact(n_dense <= n_items && n_shared > 0);
  return {n_items,
          view_doubles(signals["share"], n_items),
          {view_bits<int>(signals["by_share"], n_shared), n_shared},
          view_doubles(signals["lateness"], n_items),
          read_floats(ridge, n_dense),
          {neighbours("together"), neighbours("after"), neighbours("next")},
          read_floats(signals["latent"], n_items),
          read_sequence(signals["sequence"], n_items),
          signals["has_calendar"],
          n_dates,
          view_bits<hybrid::Sales>(sales["values"], static_cast<std::size_t>(n_dates) * n_items),
          read_neighbours(sales["bestsellers"], n_dates, n_items),
          Rf_length(signals["reorders"]) > 0
              ? view_bits<hybrid::Reorders>(signals["reorders"], n_items)
              : nullptr};
}

hybrid::Blend read_blend(const Rcpp::List& blend) {
  hybrid::Blend core;
  core.is_open = blend["is_open"];
  read_into(core.retrieval_weights, blend["retrieval_weights"]);
  core.shortlist_size = blend["shortlist_size"];
  check_intact(core.shortlist_size > 0 && core.shortlist_size < INT16_MAX);
  core.features = read_features(blend["features"]);
  core.ranker = read_ranker(blend["ranker"]);
  read_into(core.in_shortlist, blend["in_shortlist"]);
  if (blend.containsElementNamed("reorders")) {
    const Rcpp::List reorders = blend["reorders"];
    core.reorders = {read_features(reorders["features"]), read_ranker(reorders["ranker"]),
                     reorders["is_reorder"]};
  }
  return core;
}

Rcpp::List write_blend(const hybrid::Blend& blend) {
  Rcpp::List result = Rcpp::List::create(
      Named("is_open") = blend.is_open, Named("retrieval_weights") = blend.retrieval_weights,
      Named("shortlist_size") = blend.shortlist_size, Named("features") = blend.features,
      Named("ranker") = write_ranker(blend.ranker), Named("in_shortlist") = blend.in_shortlist);
  if (blend.reorders) {
    result["reorders"] = Rcpp::List::create(Named("features") = blend.reorders->features,
                                            Named("ranker") = write_ranker(blend.reorders->ranker),
                                            Named("is_reorder") = blend.reorders->is_reorder);
  }
  return result;
}

std::vector<hybrid::Query> whole_histories(const hybrid::Events& events,
                                           const std::vector<double>& today) {
  std::vector<hybrid::Query> queries(events.lists.count());
  for (int user = 0; user < events.lists.count(); ++user) {
    const int size = events.lists.size(user);
    queries[user] = {user, size, size, 0, today.empty() ? 0 : today.at(user)};
  }
  return queries;
}
