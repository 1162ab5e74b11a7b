// R bindings of the scoring of recommendations.
#include <Rcpp.h>

#include <cstddef>
#include <vector>

#include "bind_hybrid.h"
#include "common/ndcg.h"
#include "hybrid/ranking/baselines.h"

// Each user's NDCG. A hit has a user and a position in that user's list, both counted from 1.
// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_ndcg(const std::vector<int>& hit_user, const std::vector<int>& hit_position,
                             const std::vector<int>& n_possible) {
  std::vector<dppl::Ndcg> by_user(n_possible.begin(), n_possible.end());
  for (std::size_t hit = 0; hit < hit_user.size(); ++hit) {
    by_user.at(hit_user[hit] - 1).add_hit(hit_position.at(hit) - 1);
  }
  std::vector<double> values;
  values.reserve(by_user.size());
  for (const dppl::Ndcg& ndcg : by_user) values.push_back(ndcg.value());
  return values;
}

// Each user's first n items under a baseline. `own` counts the values of Baseline::Own from 1.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_baseline(const Rcpp::List& log, SEXP bestsellers, const int own, const bool is_open,
                        const int n) {
  namespace hybrid = dppl::hybrid;
  const hybrid::Events events = read_events(log);
  const std::vector<int> order = from_one_based(bestsellers);
  const std::vector<int> ranks = hybrid::ranks_in(order, events.n_items);
  hybrid::Baseline baseline(events, static_cast<hybrid::Baseline::Own>(own - 1), is_open);
  hybrid::RankedLists best;
  for (const hybrid::Query& query : whole_histories(events, {})) {
    best.push_back(baseline.best(query, order, ranks, n));
  }
  return write_recommendations(best);
}
