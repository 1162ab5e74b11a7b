// R bindings of the factorisation's sampler.
#include <Rcpp.h>

#include <utility>

#include "bind_ccrm_draws.h"
#include "bind_common.h"
#include "ccrm/init/rank_search.h"
#include "ccrm/init/start.h"
#include "ccrm/model/laplace_exponent.h"
#include "ccrm/run.h"
#include "common/random/vector_rng.h"
#include "common/simd/vector_math.h"

namespace {

namespace ccrm = dppl::ccrm;

ccrm::Settings read_settings(const Rcpp::List& x) {
  const auto log_normal = [&](const char* const name) {
    const Rcpp::NumericVector pair = x[name];
    return ccrm::LogNormal{pair[0], pair[1]};
  };
  const Rcpp::NumericVector alpha_prior = x["alpha_prior"];
  return {alpha_prior[0],
          alpha_prior[1],
          log_normal("sigma_prior"),
          log_normal("shape_prior"),
          log_normal("interest_prior"),
          log_normal("tilt_prior"),
          x["trajectory_interval"]};
}

ccrm::StoredChainIn<ccrm::WeightsView> read_chain(const Rcpp::List& x, const ccrm::Links& links,
                                                  const dppl::SweepBatch& batch) {
  ccrm::StoredChainIn<ccrm::WeightsView> chain{
      read_parameters(x["parameter"]),
      {x["user_base"], x["item_base"]},
      view_weights(x["snapshot"]),
      {view_weights(x["mean"]), view_weights(x["variance"])}};
  const auto fits = [&](const ccrm::WeightsView& weights) {
    return weights.rank() == dppl::count_of(chain.parameters.interest) &&
           weights.users.cols() == links.lists.count() && weights.items.cols() == links.n_items;
  };
  const auto& [users, items] = chain.bases;
  check_intact(
      fits(chain.weights) &&
      (batch.n_before == 0 || (fits(chain.moments.mean) && fits(chain.moments.variance))) &&
      (users.empty() || dppl::count_of(users) == links.lists.count()) &&
      (items.empty() || dppl::count_of(items) == links.n_items));
  return chain;
}

Rcpp::List write_start(const ccrm::Start& start) {
  return Rcpp::List::create(Rcpp::Named("parameter") = write_parameters(start.parameters),
                            Rcpp::Named("snapshot") = write_weights(start.weights));
}

Rcpp::List write_small_draw(const ccrm::SmallDraw& draw) {
  Rcpp::List result = write_parameters(draw.parameters);
  result["share"] = draw.share;
  return result;
}

Rcpp::List write_output(ccrm::ChainOutput output) {
  using Rcpp::Named;
  auto& end = output.end;
  return Rcpp::List::create(
      Named("trace") = Rcpp::List::create(
          Named("log_lik") = output.log_likelihood, Named("alpha") = output.alpha,
          Named("sigma") = output.sigma, Named("scale") = output.scale),
      Named("parameters") = write_each(std::move(output.draws), write_small_draw),
      Named("snapshots") = write_each(std::move(output.snapshots), write_weights),
      Named("sweep_cost") = output.sweep_cost,
      Named("state") = Rcpp::List::create(
          Named("parameter") = write_small_draw(output.last_draw),
          Named("user_base") = end.bases.users, Named("item_base") = end.bases.items,
          Named("snapshot") = write_weights(std::exchange(end.weights, {})),
          Named("mean") = write_weights(std::exchange(end.moments.mean, {})),
          Named("variance") = write_weights(std::exchange(end.moments.variance, {}))));
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP cpp_prepare_ccrm(const Rcpp::List& data) {
  dppl::Orderings orderings = read_orderings_object(data);
  return prepare_for_run([&] {
    return ccrm::Links{std::move(orderings.lists), orderings.n_known};
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_choose_rank(SEXP prepared, const int max_rank, const int threads) {
  const auto& links = prepared_data<ccrm::Links>(prepared);
  ccrm::RankChoice choice{};
  run_interruptibly([&](dppl::Job& job) {
    choice = ccrm::choose_rank(links, max_rank, {threads, job});
  });
  return Rcpp::List::create(Rcpp::Named("rank") = choice.rank,
                            Rcpp::Named("highest_plausible") = choice.highest_plausible);
}

// Up to n pairs of a `parameter` and a `snapshot`, which chains start from.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_find_starts(SEXP prepared, const int rank, const int n, const int threads) {
  const auto& links = prepared_data<ccrm::Links>(prepared);
  std::vector<ccrm::Start> starts;
  run_interruptibly([&](dppl::Job& job) {
    starts = ccrm::find_starts(links, rank, n, {threads, job});
  });
  return write_each(std::move(starts), write_start);
}

// One such pair for each seed.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_random_starts(SEXP prepared, const int rank, const Rcpp::NumericVector& seeds,
                             const int threads) {
  const auto& links = prepared_data<ccrm::Links>(prepared);
  const std::vector<std::uint64_t> core_seeds(seeds.begin(), seeds.end());
  std::vector<ccrm::Start> starts;
  run_interruptibly([&](dppl::Job& job) {
    starts = ccrm::random_starts(links, rank, core_seeds, {threads, job});
  });
  return write_each(std::move(starts), write_start);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_run_ccrm(SEXP prepared, const Rcpp::List& settings, const Rcpp::List& states,
                        const Rcpp::NumericVector& seeds, const Rcpp::List& batch,
                        const int threads, SEXP progress) {
  const auto& links = prepared_data<ccrm::Links>(prepared);
  const ccrm::Settings core_settings = read_settings(settings);
  const dppl::SweepBatch core_batch = read_sweep_batch(batch);
  std::vector<ccrm::StoredChainIn<ccrm::WeightsView>> chains;
  const std::vector<std::uint64_t> core_seeds(seeds.begin(), seeds.end());
  for (R_xlen_t chain = 0; chain < states.size(); ++chain) {
    chains.push_back(read_chain(Rcpp::as<Rcpp::List>(states[chain]), links, core_batch));
  }

  std::vector<ccrm::ChainOutput> outputs;
  run_interruptibly(
      [&](dppl::Job& job) {
        outputs =
            ccrm::run_chains(links, core_settings, chains, core_seeds, core_batch, threads, job);
      },
      progress);
  return write_each(std::move(outputs), write_output);
}

// psi at alpha = tau = 1, for each column of `interest`. Without compounding, `shape` is empty.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_laplace_exponent(const double sigma, const std::vector<double>& shape,
                                         const double tilt, const Rcpp::NumericMatrix& interest) {
  check_intact(interest.nrow() == std::max(dppl::count_of(shape), 1));
  ccrm::Parameters parameters;
  parameters.sigma = sigma;
  parameters.item_shape = shape;
  parameters.tilt = tilt;
  Rcpp::NumericVector values(interest.ncol());
  for (int i = 0; i < interest.ncol(); ++i) {
    parameters.interest.assign(interest.column(i).begin(), interest.column(i).end());
    values[i] = ccrm::LaplaceExponent(parameters).value();
  }
  return values;
}

// How tests reach the vectorised gamma draws.
// [[Rcpp::export(rng = false)]]
std::vector<float> cpp_draw_gammas(std::vector<float> shapes, const double seed) {
  const int n = dppl::count_of(shapes);
  shapes.resize(dppl::round_up(n), 1);
  dppl::Rng rng(read_seed(seed));
  dppl::fill_gamma(shapes.data(), shapes.size(), rng);
  shapes.resize(n);
  return shapes;
}
