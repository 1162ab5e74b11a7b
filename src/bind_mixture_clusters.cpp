// R bindings of what turns a mixture's draws into clusters and partitions.
#include <Rcpp.h>

#include <numeric>

#include "bind_common.h"
#include "bind_mixture_draws.h"
#include "mixture/clusters/grouping.h"
#include "mixture/clusters/leading_weights.h"
#include "mixture/clusters/user_clusters.h"
#include "mixture/options.h"
#include "mixture/posterior/partitions.h"

namespace {

// The views last as long as `sketches`.
std::vector<mixture::SketchView> view_sketches(const Rcpp::List& sketches) {
  std::vector<mixture::SketchView> views;
  for (SEXP element : sketches) {
    const Rcpp::List x(element);
    const int n = Rf_length(x["share"]);
    check_intact(n > 0);
    const int n_coordinates = views.empty() ? Rf_length(x["position"]) / n : views[0].n_coordinates;
    const std::size_t n_named = Rf_length(x["item"]) > 0 ? n * mixture::Options::kSketchItems : 0;
    views.push_back({n, n_coordinates, view_bits<float>(x["share"], n),
                     view_bits<float>(x["position"], static_cast<std::size_t>(n) * n_coordinates),
                     n_named > 0 ? view_bits<int>(x["item"], n_named) : nullptr,
                     view_bits<float>(x["weight"], n_named)});
  }
  check_intact(!views.empty() && views[0].n_coordinates > 0);
  return views;
}

mixture::Grouping read_grouping(const Rcpp::List& cluster_of, const int n_clusters) {
  mixture::Grouping grouping{n_clusters, {}};
  for (SEXP draw : cluster_of) {
    for (const int cluster : grouping.cluster_of.emplace_back(from_one_based(draw)))
      check_intact(cluster >= 0 && cluster < n_clusters);
  }
  return grouping;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
double cpp_min_cluster_distance() { return mixture::Options::kMinDistance; }

// `n_clusters` is 0 to choose the number, or -1 for a cluster per component.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_group_components(const Rcpp::List& sketches, const int n_chains,
                                const double n_users, const int n_clusters, const int threads) {
  const std::vector<mixture::SketchView> views = view_sketches(sketches);
  check_intact(n_chains > 0 && views.size() % n_chains == 0);
  mixture::Grouping grouping;
  run_interruptibly([&](const dppl::Job& job) {
    grouping = n_clusters < 0 ? mixture::match_components(views, {threads, job})
                              : mixture::group_components(views, n_chains, n_users, n_clusters,
                                                          {threads, job});
  });
  return Rcpp::List::create(
      Rcpp::Named("n") = grouping.n_clusters, Rcpp::Named("is_clear") = grouping.is_clear,
      Rcpp::Named("of_component") = write_each(std::move(grouping.cluster_of), to_one_based));
}

// Draws of the shares, by cluster, and of the leading weights.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_cluster_draws(const Rcpp::List& sketches, const Rcpp::List& cluster_of,
                             const int n_clusters) {
  const std::vector<mixture::SketchView> views = view_sketches(sketches);
  const mixture::Grouping grouping = read_grouping(cluster_of, n_clusters);
  check_intact(std::equal(views.begin(), views.end(), grouping.cluster_of.begin(),
                          grouping.cluster_of.end(), [](const auto& view, const auto& clusters) {
                            return view.n_components == dppl::count_of(clusters);
                          }));
  const std::vector<double> shares = mixture::cluster_shares(views, grouping);
  const std::vector<mixture::LeadingWeight> leading = mixture::leading_weights(views, grouping);
  using Row = const mixture::LeadingWeight&;
  return Rcpp::List::create(
      Rcpp::Named("share") = Rcpp::NumericMatrix(dppl::count_of(views), n_clusters, shares.begin()),
      Rcpp::Named("leading") = Rcpp::List::create(
          Rcpp::Named("cluster") = column(leading, [](Row row) { return row.cluster + 1; }),
          Rcpp::Named("item") = column(leading, [](Row row) { return row.item + 1; }),
          Rcpp::Named("draws") = column(leading, [](Row row) { return row.draws; })));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_user_clusters(SEXP prepared, const Rcpp::List& labels, const Rcpp::List& cluster_of,
                             const int n_clusters) {
  const auto& data = prepared_data<mixture::Data>(prepared);
  const mixture::Grouping grouping = read_grouping(cluster_of, n_clusters);
  std::vector<mixture::LabelsView> draws;
  for (SEXP draw : labels) draws.push_back(view_labels(draw));
  check_intact(draws.size() == grouping.cluster_of.size());
  mixture::UserClusters users;
  run_interruptibly([&](const dppl::Job& job) {
    users = mixture::find_user_clusters(data, draws, grouping, job);
  });
  return Rcpp::List::create(Rcpp::Named("label") = to_one_based(users.cluster),
                            Rcpp::Named("probability") = users.probability);
}

// A label per user, from a draw that is stored as runs.
// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_expand_labels(SEXP prepared, SEXP labels, const double seed) {
  const auto& data = prepared_data<mixture::Data>(prepared);
  dppl::Rng rng(read_seed(seed));
  return mixture::expand_labels(data, mixture::read_labels(data, view_labels(labels)), rng);
}

// For fits that were saved without sketches.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sketch_snapshot(const Rcpp::List& posterior, const Rcpp::List& snapshot) {
  std::vector<int> items(Rcpp::as<int>(posterior["n_known"]));
  std::iota(items.begin(), items.end(), 0);
  const mixture::Snapshot draw = read_snapshot(snapshot, dppl::count_of(items));
  dppl::Rng rng(read_seed(posterior["seed"]));
  return write_sketch(mixture::make_sketch(
      draw.components(), items, dppl::count_of(items), {posterior["n_items"], posterior["subsets"]},
      {draw.alpha, posterior["max_components"]}, draw.beta, rng));
}

// [[Rcpp::export(rng = false)]]
double cpp_variation_of_information(const Rcpp::IntegerVector& a, const Rcpp::IntegerVector& b) {
  return mixture::variation_of_information(a.begin(), b.begin(), dppl::count_of(a));
}
