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

// `matches` has 0 where a draw lacks the feature.
ccrm::MatchedDraws read_matched(const Rcpp::List& x) {
  ccrm::MatchedDraws matched{view_draws(x["draws"]), {}};
  const Rcpp::List matches = x["matches"];
  check_intact(matches.size() == dppl::count_of(matched.draws));
  for (int draw = 0; draw < dppl::count_of(matched.draws); ++draw) {
    const ccrm::Match& match = matched.matches.emplace_back(from_one_based(matches[draw]));
    const auto is_own = [&](const int k) { return k >= -1 && k < matched.draws[draw].rank(); };
    check_intact(match.size() == matched.matches.front().size() &&
                 std::all_of(match.begin(), match.end(), is_own));
  }
  return matched;
}

std::vector<ccrm::Pair> read_pairs(SEXP users, SEXP items, const ccrm::WeightsView& weights) {
  const std::vector<int> user = read_numbers(users, weights.users.cols());
  const std::vector<int> item = read_numbers(items, weights.items.cols());
  std::vector<ccrm::Pair> pairs(user.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {user[i], item.at(i)};
  return pairs;
}

ccrm::NewUsers read_new_users(const ccrm::WeightsView& draw, SEXP parameters) {
  const ccrm::Parameters read = read_parameters(parameters);
  check_intact(dppl::count_of(read.interest) == draw.rank());
  return {draw.items, read};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_link_probabilities(const Rcpp::List& draws, SEXP users, SEXP items,
                                           const int threads) {
  const ccrm::Draws views = view_draws(draws);
  const std::vector<ccrm::Pair> pairs = read_pairs(users, items, views.front());
  std::vector<double> probabilities;
  run_interruptibly([&](dppl::Job& job) {
    probabilities = ccrm::link_probabilities(views, pairs, {threads, job});
  });
  return probabilities;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_rate_moments(const Rcpp::List& state, SEXP users, SEXP items, const int threads) {
  const ccrm::Draws both = view_draws(Rcpp::List::create(state["mean"], state["variance"]));
  check_intact(both[0].rank() == both[1].rank());
  const std::vector<ccrm::Pair> pairs = read_pairs(users, items, both[0]);
  std::vector<ccrm::RateMoments> rows;
  run_interruptibly([&](dppl::Job& job) {
    rows = ccrm::rate_moments({both[0], both[1]}, pairs, {threads, job});
  });
  using Row = const ccrm::RateMoments&;
  return Rcpp::List::create(
      Rcpp::Named("mean") = column(rows, [](Row row) { return row.mean; }),
      Rcpp::Named("variance") = column(rows, [](Row row) { return row.variance; }));
}

// Features by the users of `data`: their mean weights under one chain.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_new_user_weights(const Rcpp::List& data, const Rcpp::List& state,
                                         const int threads) {
  const dppl::Orderings orderings = read_orderings_object(data);
  const ccrm::WeightsView mean = view_weights(state["mean"]);
  check_intact(orderings.n_known == mean.items.cols());
  const ccrm::NewUsers new_users = read_new_users(mean, state["parameter"]);
  Rcpp::NumericMatrix result(mean.rank(), orderings.lists.count());
  Eigen::Map<Eigen::MatrixXd> weights(result.begin(), result.nrow(), result.ncol());
  run_interruptibly([&](dppl::Job& job) {
    dppl::ExecutionContext{threads, job}.for_each(orderings.lists.count(), [&](const int user) {
      weights.col(user) = new_users.weights_for(orderings.lists[user]).cast<double>();
    });
  });
  return result;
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
      new_users.push_back(read_new_users(views[draw], parameters[draw]));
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

// Between the features of one draw.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_feature_affinities(SEXP bits) {
  const ccrm::MatrixView items = view_floats(bits);
  Eigen::MatrixXf affinities;
  run_interruptibly([&](dppl::Job&) { affinities = ccrm::feature_affinities(items, items); });
  const auto rank = static_cast<int>(items.rows());
  return {rank, rank, affinities.data()};
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_feature_items(const Rcpp::List& estimates, const int n, const bool by_distinction) {
  const ccrm::MatchedDraws estimated = read_matched(estimates);
  std::vector<ccrm::FeatureItem> rows;
  run_interruptibly(
      [&](dppl::Job& job) { rows = ccrm::feature_items(estimated, n, by_distinction, job); });
  using Row = const ccrm::FeatureItem&;
  return Rcpp::List::create(
      Rcpp::Named("feature") = column(rows, [](Row row) { return row.feature + 1; }),
      Rcpp::Named("item") = column(rows, [](Row row) { return row.item + 1; }),
      Rcpp::Named("weight") = column(rows, [](Row row) { return row.weight; }),
      Rcpp::Named("lift") = column(rows, [](Row row) { return row.lift; }));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_feature_sizes(SEXP bits) {
  const Eigen::VectorXf sizes = ccrm::feature_sizes(view_floats(bits));
  return {sizes.data(), sizes.data() + sizes.size()};
}
