#include "ccrm/init/start.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ccrm/init/feature_search.h"
#include "ccrm/model/laplace_exponent.h"
#include "ccrm/options.h"
#include "common/random/rng.h"
#include "common/simd/vector_math.h"

namespace dppl::ccrm {
namespace {

// How many passes over the links and features a budget allows.
int affordable(const Links& links, const int rank, const double budget, const int most) {
  return static_cast<int>(std::min<double>(budget / (links.count() * round_up(rank)), most));
}

Counts even_counts(const Counts& degrees, const int rank) {
  const Eigen::VectorXf even = Eigen::VectorXf::Constant(rank, 1 / static_cast<float>(rank));
  return {even * degrees.users, even * degrees.items, degrees.prior_scale};
}

// Counts for all rows. Those that the search has not seen are spread evenly over the features.
Counts search_counts(const Links& links, const Graph& whole, const int rank, const int fold,
                     const ExecutionContext& context) {
  const Counts degrees = degree_counts(whole);
  Counts counts = even_counts(degrees, rank);
  Graph core = core_graph(links, fold);
  if (rank == 1 || core.is_empty()) return counts;

  const ExecutionContext own = context_per_search(core, 1, context);
  FeatureSearch search(std::move(core), own);
  while (search.rank() < rank) search.grow_to(std::min(next_rank(search.rank()), rank));
  int n_rounds = affordable(links, rank, options::kRegroupingBudget, options::kMaxRegroupings);
  while (n_rounds > 0 && search.try_regrouping()) --n_rounds;
  counts.prior_scale = search.counts().prior_scale;
  const std::vector<int>& numbers = search.graph().item_number;
  for (int i = 0; i < count_of(numbers); ++i) {
    const auto found = search.counts().items.col(i);
    counts.items.col(numbers[i]) = found * (degrees.items(numbers[i]) / found.sum());
  }
  return counts;
}

Parameters start_parameters(const Links& links, const Eigen::VectorXf& size) {
  const int rank = count_of(size);
  const double user_shape = 1 / std::sqrt(rank);
  const double item_shape = 1.0 / rank;
  double squares = 0;
  for (const double degree : links.item_degrees()) squares += degree * degree;
  // Roughly where the generalised gamma process cuts off its power law.
  const double large_degree = squares / links.count();
  Parameters start;
  if (rank > 1) {
    start.user_shape.assign(rank, user_shape);
    start.item_shape.assign(rank, item_shape);
    start.tilt = 1 / large_degree;
  }
  start.user_total.assign(rank, links.lists.count() * user_shape);
  for (int k = 0; k < rank; ++k) {
    start.interest.push_back(large_degree / item_shape * std::max(size[k] / size.sum(), 1e-6F));
  }
  start.alpha = links.n_items / LaplaceExponent(start).value();
  return start;
}

Start refined_start(Counts counts, const Links& links, const Graph& whole, const int n_iterations,
                    const ExecutionContext& context) {
  const double log_likelihood = refine(counts, whole, n_iterations, context);
  Weights weights = weights_from(counts);
  return {start_parameters(links, feature_sizes(weights.items)), std::move(weights),
          log_likelihood};
}

}  // namespace

std::vector<Start> find_starts(const Links& links, const int rank, const int n,
                               const ExecutionContext& context) {
  const Graph whole = whole_graph(links);
  const int n_affordable = affordable(links, rank, options::kSearchBudget, 2 * n);
  const int n_searches = rank == 1 ? 1 : std::min(std::max(n, n_affordable), options::kFolds);
  const ExecutionContext own = context_per_search(whole, n_searches, context);
  std::vector<Start> starts(n_searches);
  parallel_for(n_searches, context.threads, [&](const int fold, int /*worker*/) {
    starts[fold] = refined_start(search_counts(links, whole, rank, fold, own), links, whole,
                                 options::kFinalIterations, own);
  });
  std::stable_sort(starts.begin(), starts.end(), [](const Start& a, const Start& b) {
    return a.log_likelihood > b.log_likelihood;
  });
  starts.resize(std::min(n, n_searches));
  return starts;
}

std::vector<Start> random_starts(const Links& links, const int rank,
                                 const std::vector<std::uint64_t>& seeds,
                                 const ExecutionContext& context) {
  const Graph whole = whole_graph(links);
  const ExecutionContext own = context_per_search(whole, count_of(seeds), context);
  std::vector<Start> starts(seeds.size());
  parallel_for(count_of(seeds), context.threads, [&](const int index, int /*worker*/) {
    Rng rng(seeds[index]);
    const auto jitter = [&](const float count) {
      return count * static_cast<float>(rng.exponential());
    };
    Counts counts = even_counts(degree_counts(whole), rank);
    counts.users = counts.users.unaryExpr(jitter);
    counts.items = counts.items.unaryExpr(jitter);
    starts[index] = refined_start(std::move(counts), links, whole, options::kRandomIterations, own);
  });
  return starts;
}

}  // namespace dppl::ccrm
