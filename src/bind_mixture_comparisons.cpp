// R bindings of what a fitted mixture says of items against each other.
#include <Rcpp.h>
#include <utility>

#include "bind_mixture_posterior.h"
#include "mixture/comparisons/compared_sets.h"
#include "mixture/comparisons/pairwise.h"
#include "mixture/comparisons/ranks.h"

namespace {

std::vector<int> read_items(SEXP items, const Rcpp::List& posterior) {
  std::vector<int> numbers = from_one_based(items);
  const int n_known = posterior["n_known"];
  for (const int item : numbers) check_intact(item >= 0 && item < n_known);
  return numbers;
}

// Calls work(draws, context).
template <typename Work>
void with_component_draws(const Rcpp::List& posterior, SEXP items, const int threads,
                          const Work& work) {
  const mixture::Posterior core = read_posterior(posterior);
  const std::vector<int> numbers = read_items(items, posterior);
  const int draws_per_snapshot = posterior["draws_per_snapshot"];
  run_interruptibly([&](const dppl::Job& job) {
    const dppl::ExecutionContext context{threads, job};
    work(mixture::ComponentDraws(core, numbers, draws_per_snapshot, context), context);
  });
}

// Posterior means and intervals, missing until they are set.
struct Summaries {
  explicit Summaries(const R_xlen_t size)
      : mean(size, NA_REAL), lower(size, NA_REAL), upper(size, NA_REAL) {}

  Rcpp::List as_list(const char* const name) const {
    return Rcpp::List::create(Rcpp::Named(name) = mean, Rcpp::Named("lower") = lower,
                              Rcpp::Named("upper") = upper);
  }

  Rcpp::NumericVector mean;
  Rcpp::NumericVector lower;
  Rcpp::NumericVector upper;
};

// Calls fill(table), and returns the table's three arrays.
template <typename Fill>
Rcpp::List pair_table(const int n_groups, const int n_items, const double level, const Fill& fill) {
  Summaries result(static_cast<R_xlen_t>(n_groups) * n_items * n_items);
  fill(mixture::PairTable{n_items, level, result.mean.begin(), result.lower.begin(),
                          result.upper.begin()});
  return result.as_list("probability");
}

void visit_user_draws(const Rcpp::List& posterior, const Rcpp::List& data, SEXP items,
                      const int threads, const mixture::UserDrawVisitor& visit) {
  const std::vector<int> numbers = read_items(items, posterior);
  predict(posterior, data, threads, [&](const auto& task, const dppl::Job& /*job*/) {
    task.draw_user_weights(numbers, visit);
  });
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_compared_sets(const Rcpp::List& data) {
  return to_one_based(mixture::compared_sets(read_orderings_object(data)));
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_weight_draws(const Rcpp::List& posterior, SEXP items, const int threads) {
  std::vector<double> result;
  with_component_draws(posterior, items, threads, [&](const auto& draws, const auto& /*context*/) {
    result = mixture::cluster_draws(draws);
  });
  return result;
}

// A cluster of 0 is all users.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_pairwise(const Rcpp::List& posterior, SEXP items, const std::vector<int>& clusters,
                        const double level, const int threads) {
  return pair_table(
      dppl::count_of(clusters), Rf_length(items), level, [&](const mixture::PairTable& table) {
        with_component_draws(
            posterior, items, threads, [&](const auto& draws, const auto& context) {
              for (int group = 0; group < dppl::count_of(clusters); ++group)
                mixture::compare_pairs(draws, {draws, clusters[group] - 1}, group, table, context);
            });
      });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_pairwise_by_user(const Rcpp::List& posterior, const Rcpp::List& data, SEXP items,
                                const double level, const int threads) {
  return pair_table(count_user_rows(data), Rf_length(items), level,
                    [&](const mixture::PairTable& table) {
                      visit_user_draws(posterior, data, items, threads,
                                       [&](const int user, const mixture::UserDraws& draws) {
                                         mixture::compare_pairs(draws, user, table);
                                       });
                    });
}

// `reference` is a place among the items, or 0 for none.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_user_weights(const Rcpp::List& posterior, const Rcpp::List& data, SEXP items,
                            const int reference, const double level, const int threads) {
  Summaries result(static_cast<R_xlen_t>(count_user_rows(data)) * Rf_length(items));
  const mixture::UserWeightTable table{
      Rf_length(items),    reference - 1,        level,
      result.mean.begin(), result.lower.begin(), result.upper.begin()};
  visit_user_draws(posterior, data, items, threads, [&](const int user, mixture::UserDraws draws) {
    table.set(user, std::move(draws));
  });
  return result.as_list("weight");
}

// By cluster, item and rank.
// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_rank_probabilities(const Rcpp::List& posterior, SEXP items,
                                           const std::vector<int>& clusters, const int threads) {
  const std::uint64_t seed = read_seed(posterior["seed"]) + 1;
  std::vector<double> result;
  with_component_draws(posterior, items, threads, [&](const auto& draws, const auto& context) {
    for (const int cluster : clusters) {
      const std::vector<double> table =
          mixture::rank_probabilities(draws, {draws, cluster - 1}, seed, context);
      result.insert(result.end(), table.begin(), table.end());
    }
  });
  return result;
}
