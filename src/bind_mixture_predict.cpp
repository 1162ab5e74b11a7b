// R bindings of what a fitted mixture answers.
#include <Rcpp.h>

#include "bind_mixture_posterior.h"
#include "mixture/posterior/cluster_weights.h"

// [[Rcpp::export(rng = false)]]
int cpp_small_catalogue() { return mixture::Options::kSmallCatalogue; }

// [[Rcpp::export(rng = false)]]
SEXP cpp_keep_posterior(const Rcpp::List& posterior) {
  return Rcpp::XPtr<KeptPosterior>(
      std::make_unique<KeptPosterior>(KeptPosterior{read_posterior(posterior), {}}).release());
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_log_probabilities(const Rcpp::List& posterior, const Rcpp::List& data,
                                          const int threads) {
  Rcpp::NumericVector result(count_user_rows(data));
  predict(posterior, data, threads,
          [out = result.begin()](const auto& task, const dppl::Job& /*job*/) {
            task.log_probabilities(out);
          });
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_cluster_probabilities(const Rcpp::List& posterior, const Rcpp::List& data,
                                              const int threads) {
  Rcpp::NumericMatrix result(count_user_rows(data), Rcpp::as<int>(posterior["n_clusters"]) + 1);
  predict(posterior, data, threads,
          [out = result.begin()](const auto& task, const dppl::Job& /*job*/) {
            task.cluster_probabilities(out);
          });
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_pointwise_log_likelihoods(const Rcpp::List& posterior,
                                                  const Rcpp::List& data, const int threads) {
  Rcpp::NumericMatrix result(Rf_length(posterior["snapshots"]), count_user_rows(data));
  predict(posterior, data, threads,
          [out = result.begin()](const auto& task, const dppl::Job& /*job*/) {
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
          [&](const auto& task, const dppl::Job& /*job*/) { best = task.next_items(items, n); });
  return write_recommendations(best);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_cluster_weights(const Rcpp::List& posterior, const int n, const bool distinctive,
                               const double level, const bool wants_ranks, const int reference,
                               const int threads) {
  const mixture::Posterior core = read_posterior(posterior);
  check_intact(reference <= core.n_known);
  std::vector<mixture::WeightRow> rows;
  run_interruptibly([&](const dppl::Job& job) {
    rows = mixture::cluster_weights(core, {n, distinctive, level, wants_ranks, reference - 1},
                                    threads, job);
  });
  using Row = const mixture::WeightRow&;
  return Rcpp::List::create(
      Rcpp::Named("cluster") = column(rows, [](Row row) { return row.cluster + 1; }),
      Rcpp::Named("item") = column(rows, [](Row row) { return row.item + 1; }),
      Rcpp::Named("weight") = column(rows, [](Row row) { return row.weight; }),
      Rcpp::Named("lower") = column(rows, [](Row row) { return row.interval.lower; }),
      Rcpp::Named("upper") = column(rows, [](Row row) { return row.interval.upper; }),
      Rcpp::Named("lift") = column(rows, [](Row row) { return row.lift; }),
      Rcpp::Named("rank_lower") =
          column(rows, [](Row row) { return static_cast<int>(row.ranks.lower); }),
      Rcpp::Named("rank_upper") =
          column(rows, [](Row row) { return static_cast<int>(row.ranks.upper); }));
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
