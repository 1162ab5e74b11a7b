// R bindings of the mixture's samplers.
#include <Rcpp.h>

#include "bind_common.h"
#include "bind_mixture_draws.h"
#include "mixture/panel/run.h"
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
  const Rcpp::NumericVector kappa_prior = x["kappa_prior"];
  settings.log_kappa_mean = kappa_prior[0];
  settings.log_kappa_sd = kappa_prior[1];
  settings.single_moves = x["single_moves"];
  settings.split_merge = x["split_merge"];

  if (Rf_isNull(x["leapfrog_steps"]) == FALSE) settings.leapfrog_steps = x["leapfrog_steps"];
  // Only tests set these, since their few users would never reach the limits.
  if (x.containsElementNamed("max_non_overlapping"))
    settings.max_non_overlapping = x["max_non_overlapping"];
  if (x.containsElementNamed("max_moved")) settings.max_moved = x["max_moved"];
  settings.paper = Rcpp::as<std::string>(x["sampler"]) == "paper";
  settings.paper_steps = x["paper_steps"];
  settings.paper_start = x["paper_start"];
  return settings;
}

mixture::StoredChain read_chain(const Rcpp::List& x, const int n_known) {
  const mixture::LabelsView view = view_labels(x["label"]);
  mixture::Labels labels{{view.label, view.label + view.size}, {}};
  if (view.run_length != nullptr)
    labels.run_length.assign(view.run_length, view.run_length + view.size);
  const Rcpp::List tuning = x["tuning"];
  return {
      read_snapshot(x["snapshot"], n_known),
      std::move(labels),
      x["order"],
      {tuning["n_sweeps"], tuning["has_searched"], tuning["beta_step"], tuning["leapfrog_step"]},
      x.containsElementNamed("factors") ? Rcpp::as<std::vector<double>>(x["factors"])
                                        : std::vector<double>()};
}

Rcpp::List write_trace(const mixture::ChainOutput& output) {
  using Rcpp::Named;
  using Draw = const mixture::PanelParameters&;
  Rcpp::List trace = Rcpp::List::create(Named("log_lik") = output.log_likelihood,
                                        Named("n_clusters") = output.n_components,
                                        Named("alpha") = output.alpha, Named("beta") = output.beta);
  Draw last = output.end.snapshot.panel;
  if (last.is_personal())
    trace.push_back(column(output.panel, [](Draw draw) { return draw.kappa; }), "kappa");
  if (last.has_draws())
    trace.push_back(column(output.panel, [](Draw draw) { return draw.theta; }), "theta");
  return trace;
}

Rcpp::List write_output(mixture::ChainOutput output, const mixture::Batch& batch) {
  using Rcpp::Named;
  const mixture::StoredChain& end = output.end;
  Rcpp::List state = Rcpp::List::create(
      Named("snapshot") = write_snapshot(end.snapshot), Named("label") = ::write_labels(end.labels),
      Named("sketch") = write_sketch(output.end_sketch), Named("order") = end.order,
      Named("tuning") = Rcpp::List::create(Named("n_sweeps") = end.tuning.n_sweeps,
                                           Named("has_searched") = end.tuning.has_searched,
                                           Named("beta_step") = end.tuning.beta_step,
                                           Named("leapfrog_step") = end.tuning.leapfrog_step));
  if (!end.factors.empty()) state.push_back(end.factors, "factors");
  // The last sweep's draws share their memory with the state.
  const auto with_last = [&](Rcpp::List draws, const int stride, const char* const name) {
    if (batch.n_kept > 0 && (batch.n_before + batch.n_kept) % stride == 0)
      draws.push_back(state[name]);
    return draws;
  };
  return Rcpp::List::create(
      Named("trace") = write_trace(output),
      Named("labels") = with_last(write_each(std::move(output.labels), ::write_labels),
                                  batch.draw_stride, "label"),
      Named("sketches") = with_last(write_each(std::move(output.sketches), write_sketch),
                                    batch.sketch_stride, "sketch"),
      Named("snapshots") = with_last(write_each(std::move(output.snapshots), write_snapshot),
                                     batch.snapshot_stride, "snapshot"),
      Named("sweep_cost") = output.sweep_cost, Named("state") = state);
}

// The type of the data picks the sampler.
template <typename Data>
Rcpp::List run_from_r(const Data& data, const int n_known, const Rcpp::List& settings,
                      const Rcpp::List& states, const Rcpp::NumericVector& seeds,
                      const Rcpp::List& batch, const int threads, SEXP progress) {
  const mixture::Settings core_settings = read_settings(settings);
  const Rcpp::IntegerVector strides = batch["strides"];
  const mixture::Batch core_batch{read_sweep_batch(batch), strides[1]};
  std::vector<mixture::StoredChain> chains;
  const std::vector<std::uint64_t> core_seeds(seeds.begin(), seeds.end());
  for (R_xlen_t chain = 0; chain < states.size(); ++chain) {
    chains.push_back(read_chain(Rcpp::as<Rcpp::List>(states[chain]), n_known));
  }

  std::vector<mixture::ChainOutput> outputs;
  run_interruptibly(
      [&](dppl::Job& job) {
        outputs = run_chains(data, core_settings, std::move(chains), core_seeds, core_batch,
                             threads, job);
      },
      progress);
  return write_each(std::move(outputs), [&](mixture::ChainOutput output) {
    return write_output(std::move(output), core_batch);
  });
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
  return run_from_r(data, dppl::count_of(data.item_number), settings, states, seeds, batch, threads,
                    progress);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_prepare_panel(const Rcpp::List& data, const Rcpp::List& settings) {
  using mixture::panel::UserRows;
  const dppl::Orderings orderings = read_orderings_object(data);
  const bool is_pooled =
      Rcpp::as<int>(settings["max_components"]) == 1 && !Rcpp::as<bool>(settings["personal"]);
  return prepare_for_run([&] {
    return mixture::panel::prepare_data(orderings,
                                        is_pooled ? UserRows::kPooled : UserRows::kCountedOut);
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_run_panel(SEXP prepared, const Rcpp::List& settings, const Rcpp::List& states,
                         const Rcpp::NumericVector& seeds, const Rcpp::List& batch,
                         const int threads, SEXP progress) {
  const auto& data = prepared_data<mixture::panel::Data>(prepared);
  return run_from_r(data, data.n_items, settings, states, seeds, batch, threads, progress);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_prepare_rows(const std::vector<int>& weights) {
  return prepare_for_run([&] { return mixture::rows_without_lists(weights); });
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
