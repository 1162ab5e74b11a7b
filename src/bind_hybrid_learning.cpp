// R bindings that learn the recommender's blends on validation splits.
#include <Rcpp.h>

#include <vector>

#include "bind_hybrid.h"
#include "hybrid/learning/learn_reorders.h"

namespace {

namespace hybrid = dppl::hybrid;
using dppl::ExecutionContext;
using Rcpp::Named;

// `table` is from weighted_sample() in R.
std::vector<hybrid::Example> read_examples(const Rcpp::List& table) {
  const std::vector<int> row = from_one_based(table["row"]);
  const std::vector<int> date = from_one_based(table["date"]);
  const std::vector<int> cut = table["cut"];
  const std::vector<int> end = table["end"];
  const std::vector<double> today = table["today"];
  const std::vector<double> weight = table["weight"];
  std::vector<hybrid::Example> examples(row.size());
  for (int k = 0; k < dppl::count_of(row); ++k) {
    examples[k] = {{row[k], cut[k], end[k], date[k], today[k]}, weight[k]};
  }
  return examples;
}

hybrid::Round read_round(const Rcpp::List& round) {
  return {read_signals(round["signals"]), read_events(round["log"]),
          read_examples(round["new_items"]), read_examples(round["baskets"])};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
double cpp_ridge_ndcg(const Rcpp::List& round, const int n, const int threads) {
  const hybrid::Round core = read_round(round);
  return run_on_threads(threads, [&](const ExecutionContext& context) {
    return hybrid::ridge_ndcg(core, n, context);
  });
}

// Returns the `blend`, and each example's NDCG under it and under the baseline.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_learn_blend(const Rcpp::List& rounds, const Rcpp::List& settings,
                           const int threads) {
  std::vector<hybrid::Round> core;
  for (SEXP round : rounds) core.push_back(read_round(round));
  const hybrid::BlendSettings wanted{settings["is_open"], settings["has_order"],
                                     settings["shortlist_size"], settings["n_validated"],
                                     read_seed(settings["seed"])};
  const int n = wanted.n_validated;
  std::vector<double> bestsellers;
  std::vector<double> with_repeats;
  std::vector<double> most_bought;
  const hybrid::LearnedBlend found = run_on_threads(threads, [&](const ExecutionContext& context) {
    hybrid::LearnedBlend learned = hybrid::learn_blend(core, wanted, context);
    bestsellers = hybrid::baseline_ndcg(core, false, wanted.is_open, n, context);
    if (core[0].signals.reorders != nullptr) {
      hybrid::learn_reorders(learned, core, wanted, context);
      with_repeats = hybrid::basket_ndcg(learned, core, n, context);
      most_bought = hybrid::baseline_ndcg(core, true, wanted.is_open, n, context);
    }
    return learned;
  });
  return Rcpp::List::create(Named("blend") = write_blend(found.blend), Named("ndcg") = found.ndcg,
                            Named("bestsellers") = bestsellers,
                            Named("with_repeats") = with_repeats,
                            Named("most_bought") = most_bought);
}
