// R bindings of what a fitted mixture answers.
#include <Rcpp.h>

#include "bind_common.h"
#include "bind_mixture_draws.h"
#include "mixture/posterior/cluster_weights.h"
#include "mixture/posterior/predict.h"

namespace mixture = dppl::mixture;

namespace {

mixture::Posterior read_posterior(const Rcpp::List& x) {
  mixture::Posterior posterior;
  posterior.model = {x["n_items"], x["subsets"]};
  posterior.n_known = x["n_known"];
  posterior.max_components = x["max_components"];
  posterior.seed = read_seed(x["seed"]);
  posterior.n_clusters = x["n_clusters"];
  for (SEXP snapshot : Rcpp::as<Rcpp::List>(x["snapshots"])) {
    posterior.snapshots.push_back(read_snapshot(snapshot, posterior.n_known));
  }
  for (SEXP clusters : Rcpp::as<Rcpp::List>(x["clusters"])) {
    posterior.clusters.push_back(from_one_based(clusters));
  }
  return posterior;
}

void predict(const Rcpp::List& posterior, const Rcpp::List& data, const int threads,
             const std::function<void(const mixture::Prediction&)>& work) {
  const mixture::Posterior core_posterior = read_posterior(posterior);
  const dppl::Orderings core_data = read_orderings_object(data);
  run_interruptibly([&](const dppl::Job& job) { work({core_posterior, core_data, threads, job}); });
}

int count_lists(const Rcpp::List& data) { return Rf_length(data["start"]) - 1; }

}  // namespace

// [[Rcpp::export(rng = false)]]
int cpp_small_catalogue() { return mixture::Options::kSmallCatalogue; }

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_log_probabilities(const Rcpp::List& posterior, const Rcpp::List& data,
                                          const int threads) {
  Rcpp::NumericVector result(count_lists(data));
  predict(posterior, data, threads,
          [out = result.begin()](const mixture::Prediction& task) { task.log_probabilities(out); });
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_cluster_probabilities(const Rcpp::List& posterior, const Rcpp::List& data,
                                              const int threads) {
  Rcpp::NumericMatrix result(count_lists(data), Rcpp::as<int>(posterior["n_clusters"]) + 1);
  predict(posterior, data, threads, [out = result.begin()](const mixture::Prediction& task) {
    task.cluster_probabilities(out);
  });
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_pointwise_log_likelihoods(const Rcpp::List& posterior,
                                                  const Rcpp::List& data, const int threads) {
  Rcpp::NumericMatrix result(Rf_length(posterior["snapshots"]), count_lists(data));
  predict(posterior, data, threads, [out = result.begin()](const mixture::Prediction& task) {
    task.pointwise_log_likelihoods(out);
  });
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_next_items(const Rcpp::List& posterior, const Rcpp::List& data, SEXP candidates,
                          const int n, const int threads) {
  const std::vector<int> items = from_one_based(candidates);
  std::vector<std::vector<dppl::Scored>> best;
  predict(posterior, data, threads,
          [&](const mixture::Prediction& task) { best = task.next_items(items, n); });
  return write_recommendations(best);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_cluster_weights(const Rcpp::List& posterior, const int n, const bool distinctive,
                               const double level, const int threads) {
  const mixture::Posterior core = read_posterior(posterior);
  std::vector<mixture::WeightRow> rows;
  run_interruptibly([&](const dppl::Job& job) {
    rows = mixture::cluster_weights(core, n, distinctive, level, threads, job);
  });
  using Row = const mixture::WeightRow&;
  return Rcpp::List::create(
      Rcpp::Named("cluster") = column(rows, [](Row row) { return row.cluster + 1; }),
      Rcpp::Named("item") = column(rows, [](Row row) { return row.item + 1; }),
      Rcpp::Named("weight") = column(rows, [](Row row) { return row.weight; }),
      Rcpp::Named("lower") = column(rows, [](Row row) { return row.interval.lower; }),
      Rcpp::Named("upper") = column(rows, [](Row row) { return row.interval.upper; }),
      Rcpp::Named("lift") = column(rows, [](Row row) { return row.weight / row.overall; }));
}

// A draw of the first snapshot's weights, in the form that the simulator takes.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_draw_weights(const Rcpp::List& posterior) {
  const mixture::Posterior core = read_posterior(posterior);
  std::vector<int> component_of_cell;
  std::vector<mixture::Cell> cells;
  std::vector<double> other;
  for (const mixture::Component& component : core.components(0, true)) {
    other.push_back(component.pooled_weight(core.model));
    cells.insert(cells.end(), component.cells.begin(), component.cells.end());
    component_of_cell.resize(cells.size(), dppl::count_of(other));
  }
  return Rcpp::List::create(
      Rcpp::Named("cluster") = component_of_cell,
      Rcpp::Named("item") = column(cells, [](const mixture::Cell& cell) { return cell.item + 1; }),
      Rcpp::Named("weight") = column(cells, [](const mixture::Cell& cell) { return cell.weight; }),
      Rcpp::Named("other") = other);
}
