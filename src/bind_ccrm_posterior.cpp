// R bindings of the answers from a factorisation.
#include <Rcpp.h>

#include "bind_ccrm_draws.h"
#include "bind_common.h"
#include "ccrm/posterior/feature_summaries.h"
#include "ccrm/posterior/new_users.h"
#include "ccrm/posterior/top_items.h"

namespace {

namespace ccrm = dppl::ccrm;

ccrm::Draws view_draws(const Rcpp::List& x) {
  ccrm::Draws draws;
  for (SEXP draw : x) {
    draws.push_back(view_weights(draw));
    check_intact(draws.back().users.cols() == draws.front().users.cols() &&
                 draws.back().items.cols() == draws.front().items.cols());
  }
  check_intact(!draws.empty());
  return draws;
}

std::vector<int> read_numbers(SEXP numbers, const Eigen::Index n) {
  std::vector<int> read = from_one_based(numbers);
  check_intact(std::all_of(read.begin(), read.end(), [n](const int i) { return i >= 0 && i < n; }));
  return read;
}

// `matches` has 0 where a draw lacks the feature.
ccrm::MatchedDraws read_matched(const Rcpp::List& x) {
  ccrm::MatchedDraws matched{view_draws(x["draws"]), {}};
  const Rcpp::List matches = x["matches"];
  check_intact(matches.size() == dppl::count_of(matched.draws));
  for (int draw = 0; draw < dppl::count_of(matched.draws); ++draw) {
    const ccrm::Match& match = matched.matches.emplace_back(from_one_based(matches[draw]));
    check_intact(!match.empty() && match.size() == matched.matches.front().size() &&
                 *std::max_element(match.begin(), match.end()) < matched.draws[draw].rank());
  }
  return matched;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_link_probabilities(const Rcpp::List& draws, SEXP users, SEXP items,
                                  const double level, const int threads) {
  const ccrm::Draws views = view_draws(draws);
  const std::vector<int> user = read_numbers(users, views.front().users.cols());
  const std::vector<int> item = read_numbers(items, views.front().items.cols());
  std::vector<ccrm::Pair> pairs(user.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {user[i], item.at(i)};
  std::vector<ccrm::LinkProbability> rows;
  run_interruptibly([&](dppl::Job& job) {
    rows = ccrm::link_probabilities(views, pairs, level, {threads, job});
  });
  using Row = const ccrm::LinkProbability&;
  return Rcpp::List::create(
      Rcpp::Named("probability") = column(rows, [](Row row) { return row.mean; }),
      Rcpp::Named("lower") = column(rows, [](Row row) { return row.interval.lower; }),
      Rcpp::Named("upper") = column(rows, [](Row row) { return row.interval.upper; }));
}

// Without `parameters`, the users are fitted ones, and their ids are their numbers in the fit.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_ccrm_top_items(const Rcpp::List& data, const Rcpp::List& draws,
                              const Rcpp::List& parameters, SEXP candidates, const int n,
                              const int threads) {
  const dppl::Orderings orderings = read_orderings_object(data);
  const dppl::Lists& lists = orderings.lists;
  const ccrm::Draws views = view_draws(draws);
  check_intact(orderings.n_known == views.front().items.cols());
  std::vector<int> fitted;
  std::vector<ccrm::NewUsers> new_users;
  if (parameters.size() == 0) {
    fitted = read_numbers(data["users"], views.front().users.cols());
    check_intact(dppl::count_of(fitted) == lists.count());
  } else {
    check_intact(parameters.size() == draws.size());
    for (int draw = 0; draw < dppl::count_of(views); ++draw) {
      const ccrm::Parameters read = read_parameters(parameters[draw]);
      check_intact(dppl::count_of(read.interest) == views[draw].rank());
      new_users.emplace_back(views[draw].items, read);
    }
  }
  const auto user_weights = [&](const int list, const int draw) -> Eigen::VectorXf {
    if (new_users.empty()) return views[draw].users.col(fitted[list]);
    return new_users[draw].weights_for(lists[list]);
  };
  const std::vector<int> items = read_numbers(candidates, views.front().items.cols());
  std::vector<std::vector<dppl::Scored>> best;
  run_interruptibly([&](dppl::Job& job) {
    best = ccrm::top_items(views, lists, user_weights, items, n, {threads, job});
  });
  return write_recommendations(best);
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_match_features(const Rcpp::List& draw, const Rcpp::List& reference) {
  const ccrm::Draws both = view_draws(Rcpp::List::create(reference, draw));
  ccrm::Match match;
  run_interruptibly(
      [&](dppl::Job&) { match = ccrm::match_features(both[0].items, both[1].items); });
  return to_one_based(match);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_feature_items(const Rcpp::List& estimates, const Rcpp::List& draws, const int n,
                             const bool by_distinction, const double level) {
  const ccrm::MatchedDraws estimated = read_matched(estimates);
  const ccrm::MatchedDraws drawn = read_matched(draws);
  check_intact(estimated.matches.front().size() == drawn.matches.front().size() &&
               estimated.draws.front().items.cols() == drawn.draws.front().items.cols());
  std::vector<ccrm::FeatureItem> rows;
  run_interruptibly([&](dppl::Job& job) {
    rows = ccrm::feature_items(estimated, drawn, n, by_distinction, level, job);
  });
  using Row = const ccrm::FeatureItem&;
  return Rcpp::List::create(
      Rcpp::Named("feature") = column(rows, [](Row row) { return row.feature + 1; }),
      Rcpp::Named("item") = column(rows, [](Row row) { return row.item + 1; }),
      Rcpp::Named("weight") = column(rows, [](Row row) { return row.weight; }),
      Rcpp::Named("lower") = column(rows, [](Row row) { return row.interval.lower; }),
      Rcpp::Named("upper") = column(rows, [](Row row) { return row.interval.upper; }),
      Rcpp::Named("lift") = column(rows, [](Row row) { return row.lift; }));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_feature_sizes(SEXP bits) {
  const Eigen::VectorXf sizes = ccrm::feature_sizes(view_floats(bits));
  return {sizes.data(), sizes.data() + sizes.size()};
}
