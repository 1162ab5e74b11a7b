// R bindings of the mixture's samplers.
#include <Rcpp.h>

#include "bind_common.h"
#include "bind_mixture_snapshot.h"
#include "mixture/run.h"

namespace mixture = dppl::mixture;

namespace {

mixture::Settings read_settings(const Rcpp::List& x) {
  const Rcpp::NumericVector alpha_prior = x["alpha_prior"];
  const Rcpp::NumericVector beta_prior = x["beta_prior"];
  mixture::Settings settings;
  settings.max_components = x["max_components"];
  settings.learn_alpha = Rf_isNull(x["alpha"]) == TRUE;
  settings.learn_beta = Rf_isNull(x["beta"]) == TRUE;
  settings.alpha_shape = alpha_prior[0];
  settings.alpha_rate = alpha_prior[1];
  settings.log_beta_mean = beta_prior[0];
  settings.log_beta_sd = beta_prior[1];
  settings.single_moves = x["single_moves"];
  settings.split_merge = x["split_merge"];

  // Only tests set this, since their few users would never have enough such components.
  if (x.containsElementNamed("max_non_overlapping"))
    settings.max_non_overlapping = x["max_non_overlapping"];
  settings.paper = Rcpp::as<std::string>(x["sampler"]) == "paper";
  settings.paper_steps = x["paper_steps"];
  settings.paper_start = x["paper_start"];
  return settings;
}

mixture::StoredChain read_chain(const Rcpp::List& x, const int n_known) {
  return {read_snapshot(x["snapshot"], n_known), from_one_based(x["label"]), x["order"],
          x["beta_step"], x["n_warmup"]};
}

Rcpp::List write_output(mixture::ChainOutput output) {
  Rcpp::List labels(output.labels.size());
  std::transform(output.labels.begin(), output.labels.end(), labels.begin(), to_one_based);
  Rcpp::List snapshots(output.snapshots.size() + (output.stores_end ? 1 : 0));
  std::transform(output.snapshots.begin(), output.snapshots.end(), snapshots.begin(),
                 write_snapshot);
  const mixture::StoredChain& end = output.end;
  const Rcpp::List last_snapshot = write_snapshot(end.snapshot);
  if (output.stores_end) snapshots[snapshots.size() - 1] = last_snapshot;
  return Rcpp::List::create(
      Rcpp::Named("trace") = Rcpp::List::create(Rcpp::Named("log_lik") = output.log_likelihood,
                                                Rcpp::Named("n_clusters") = output.n_components,
                                                Rcpp::Named("alpha") = output.alpha,
                                                Rcpp::Named("beta") = output.beta),
      Rcpp::Named("labels") = labels, Rcpp::Named("snapshots") = snapshots,
      Rcpp::Named("sweep_cost") = output.sweep_cost,
      Rcpp::Named("state") = Rcpp::List::create(
          Rcpp::Named("snapshot") = last_snapshot, Rcpp::Named("label") = to_one_based(end.label),
          Rcpp::Named("order") = end.order, Rcpp::Named("beta_step") = end.beta_step,
          Rcpp::Named("n_warmup") = end.n_warmup));
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP cpp_prepare_mixture(const Rcpp::List& data, const Rcpp::List& settings) {
  const dppl::Orderings orderings = read_orderings_object(data);
  const int common_count = settings["common_count"];
  return prepare_for_run([&] { return mixture::prepare_data(orderings, common_count); });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_run_mixture(SEXP prepared, const Rcpp::List& settings, const Rcpp::List& states,
                           const Rcpp::NumericVector& seeds, const Rcpp::List& batch,
                           const int threads, SEXP progress) {
  const auto& data = prepared_data<mixture::Data>(prepared);
  const mixture::Settings core_settings = read_settings(settings);
  const dppl::SweepBatch core_batch = read_sweep_batch(batch);
  std::vector<mixture::StoredChain> chains;
  const std::vector<std::uint64_t> core_seeds(seeds.begin(), seeds.end());
  for (R_xlen_t chain = 0; chain < states.size(); ++chain) {
    chains.push_back(
        read_chain(Rcpp::as<Rcpp::List>(states[chain]), dppl::count_of(data.item_number)));
  }

  std::vector<mixture::ChainOutput> outputs;
  run_interruptibly(
      [&](dppl::Job& job) {
        outputs = mixture::run_chains(data, core_settings, std::move(chains), core_seeds,
                                      core_batch, threads, job);
      },
      progress);
  return write_each(std::move(outputs), write_output);
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_trace_weights(const Rcpp::List& data, const Rcpp::List& settings,
                                      const double seed, const int n_sweeps) {
  const dppl::Orderings orderings = read_orderings_object(data);
  const std::vector<double> trace =
      mixture::trace_weights(mixture::prepare_data(orderings, settings["common_count"]),
                             read_settings(settings), settings["beta"], read_seed(seed), n_sweeps);
  return {n_sweeps, orderings.n_known, trace.begin()};
}
