#include "mixture/sampler/common_labels.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "common/parallel/parallel_for.h"

namespace dppl::mixture {
namespace {

struct Assignment {
  int column;
  ListCount member;
};

// The first list of each block of about equal work, and the end of the last.
std::vector<int> block_bounds(const Data& data) {
  constexpr std::size_t kWorkPerBlock = 1U << 14U;
  std::vector<int> bounds{0};
  const auto work_before = [&](const int list) { return data.lists.start[list] + list; };
  for (int list = 1; list <= data.n_common_lists; ++list) {
    if (list == data.n_common_lists ||
        work_before(list) - work_before(bounds.back()) >= kWorkPerBlock) {
      bounds.push_back(list);
    }
  }
  return bounds;
}

// A multinomial draw: user by user, or for many users a binomial draw per column. `place` is
// scratch space with a value per column.
void assign_users(const ListCount users, const ComponentScores& scores,
                  std::vector<std::size_t>& place, std::vector<Assignment>& assignments, Rng& rng) {
  const int n_columns = count_of(place);
  if (users.n_users > 2 * n_columns) {
    for (int column = n_columns - 1, n_left = users.n_users; n_left > 0; --column) {
      const int n_users =
          column == 0 ? n_left : rng.binomial(n_left, scores.share_of_first(column));
      if (n_users > 0) assignments.push_back({column, {users.list, n_users}});
      n_left -= n_users;
    }
    return;
  }
  const std::size_t first = assignments.size();
  for (int user = 0; user < users.n_users; ++user) {
    const int column = scores.draw(n_columns, 0, rng);
    if (place[column] <= first) {
      assignments.push_back({column, {users.list, 0}});
      place[column] = assignments.size();
    }
    ++assignments[place[column] - 1].member.n_users;
  }
}

}  // namespace

CommonLabels draw_common_labels(Chain& chain, const WeightTable& table,
                                std::vector<double> intensities, const std::vector<int>& n_drawn) {
  const std::size_t n_columns = intensities.size();
  const double log_total = std::log(std::accumulate(intensities.begin(), intensities.end(), 0.0));
  intensities.resize(table.width());

  const std::vector<int> bounds = block_bounds(chain.data);
  std::vector<double> log_likelihoods(bounds.size() - 1);
  std::vector<std::vector<Assignment>> assignments(bounds.size() - 1);
  const std::uint64_t seed = chain.rng();
  parallel_for(count_of(assignments), chain.threads(), [&](const int block, int /*worker*/) {
    chain.job.checkpoint();
    Rng rng(seed, block);
    WeightTable::Scratch scratch;
    std::vector<std::size_t> place(n_columns);
    std::vector<Assignment> found;
    found.reserve(bounds[block + 1] - bounds[block]);
    double log_likelihood = 0;
    for (int list = bounds[block]; list < bounds[block + 1]; ++list) {
      const double log_prob = table.log_prob(chain.list(list), intensities, scratch) - log_total;
      log_likelihood += chain.data.list_users[list] * log_prob;
      assign_users({list, n_drawn[list]}, scratch.scores, place, found, rng);
    }
    log_likelihoods[block] = log_likelihood;
    assignments[block] = std::move(found);
  });

  CommonLabels labels{std::vector<Members>(n_columns),
                      std::accumulate(log_likelihoods.begin(), log_likelihoods.end(), 0.0)};
  for (const std::vector<Assignment>& block : assignments) {
    for (const auto& [column, member] : block) labels.members[column].push_back(member);
  }
  return labels;
}

}  // namespace dppl::mixture
