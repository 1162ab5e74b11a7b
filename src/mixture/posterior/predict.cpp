#include "mixture/posterior/predict.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "common/parallel/parallel_for.h"
#include "mixture/posterior/membership.h"
#include "mixture/posterior/next_items.h"

namespace dppl::mixture {
namespace {

// In a large catalogue, most weights rest on a choice or two. Their means then predict far better
// than any affordable number of draws would.
Predictive make_predictive(const Prediction& task) {
  return {task.posterior, task.posterior.is_small(), task.threads, task.job};
}

// Calls visit(list, membership, worker) for every list, on threads.
template <typename Visit>
void for_each_list(const Prediction& task, const Predictive& predictive, const Visit& visit) {
  constexpr int kBlock = 16;
  const Lists& lists = task.data.lists;
  std::vector<Membership> memberships(task.threads, {predictive, PlackettLuce(task.data)});
  parallel_for((lists.count() + kBlock - 1) / kBlock, task.threads,
               [&](const int block, const int worker) {
                 for (int list = block * kBlock;
                      list < std::min((block + 1) * kBlock, lists.count()); ++list) {
                   task.job.checkpoint();
                   memberships[worker].score(lists[list], lists.ties(list));
                   visit(list, memberships[worker], worker);
                 }
               });
}

}  // namespace

void Prediction::log_probabilities(double* const by_list) const {
  for_each_list(*this, make_predictive(*this),
                [&](const int list, const Membership& membership, int /*worker*/) {
                  double total = -kInfinity;
                  for (const double term : membership.log_probabilities())
                    total = log_sum_exp(total, term);
                  by_list[list] = std::min(total - std::log(count_of(posterior.snapshots)), 0.0);
                });
}

void Prediction::cluster_probabilities(double* const matrix) const {
  const Predictive predictive = make_predictive(*this);
  std::vector<std::vector<double>> sums(threads);
  for_each_list(*this, predictive,
                [&](const int list, const Membership& membership, const int worker) {
                  sums[worker].assign(posterior.n_clusters + 1, 0);
                  for (int g = 0; g < count_of(predictive.components); ++g) {
                    sums[worker][predictive.components[g].cluster] += membership.probabilities()[g];
                  }
                  for (std::size_t cluster = 0; cluster < sums[worker].size(); ++cluster) {
                    matrix[cluster * data.lists.count() + list] =
                        sums[worker][cluster] / predictive.n_snapshots();
                  }
                });
}

void Prediction::pointwise_log_likelihoods(double* const matrix) const {
  const Predictive predictive(posterior, true, threads, job);
  for_each_list(*this, predictive,
                [&](const int list, const Membership& membership, int /*worker*/) {
                  const std::vector<double>& column = membership.log_probabilities();
                  std::copy(column.begin(), column.end(), matrix + column.size() * list);
                });
}

std::vector<std::vector<Scored>> Prediction::next_items(const std::vector<int>& candidates,
                                                        const int n) const {
  const Predictive predictive = make_predictive(*this);
  std::vector<char> allowed(posterior.n_known);
  for (const int item : candidates) allowed[item] = 1;
  std::vector<NextItems> finders(threads, {predictive, candidates, allowed});
  std::vector<std::vector<Scored>> best(data.lists.count());
  for_each_list(*this, predictive,
                [&](const int list, const Membership& membership, const int worker) {
                  best[list] = finders[worker].best(data.lists[list], membership, n);
                });
  return best;
}

}  // namespace dppl::mixture
