#include "mixture/partitions.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "common/lists.h"
#include "common/parallel.h"

namespace dppl {
namespace {

// Indexed by label, so that place 0 stays empty.
std::vector<int> cluster_sizes(const int* const labels, const int n_users) {
  std::vector<int> sizes(*std::max_element(labels, labels + n_users) + 1);
  for (int user = 0; user < n_users; ++user) ++sizes[labels[user]];
  return sizes;
}

class Partition {
 public:
  Partition(const int* const labels, const int n_users)
      : n_users_(n_users), members_(*std::max_element(labels, labels + n_users) + 1) {
    for (int user = 0; user < n_users; ++user) members_[labels[user]].push_back(user);
  }

  double distance(const int* const other) const {
    double total = 0;
    cross(other, [&](int /*own*/, int /*theirs*/, const double shared, const double size_product) {
      total += shared * std::log(size_product / (shared * shared));
    });
    return total / n_users_;
  }

  // For each of the other's clusters, the one here with the largest cosine between their users.
  std::vector<int> match(const int* const other) const {
    std::vector<int> best;
    std::vector<double> best_score;
    cross(other, [&](const int own, const int theirs, const double shared, const double sizes) {
      if (count_of(best) < theirs) {
        best.resize(theirs);
        best_score.resize(theirs);
      }
      if (shared * shared / sizes <= best_score[theirs - 1]) return;
      best_score[theirs - 1] = shared * shared / sizes;
      best[theirs - 1] = own;
    });
    return best;
  }

 private:
  // Visits each filled cell of the contingency table.
  template <typename Visit>
  void cross(const int* const other, const Visit& visit) const {
    const std::vector<int> sizes = cluster_sizes(other, n_users_);
    std::vector<int> shared(sizes.size());
    std::vector<int> met;
    for (int own = 1; own < count_of(members_); ++own) {
      for (const int user : members_[own]) {
        if (shared[other[user]]++ == 0) met.push_back(other[user]);
      }
      for (const int theirs : met) {
        visit(own, theirs, std::exchange(shared[theirs], 0),
              static_cast<double>(members_[own].size()) * sizes[theirs]);
      }
      met.clear();
    }
  }

  int n_users_;
  std::vector<std::vector<int>> members_;
};

const int* central_draw(const std::vector<const int*>& draws, const int n_users,
                        const int threads) {
  constexpr int kMostCandidates = 16;
  const int n = std::min(count_of(draws), kMostCandidates);
  const auto candidate = [&](const int i) { return draws[(i + 1) * draws.size() / n - 1]; };
  std::vector<double> distances(n);
  parallel_for(n, threads, [&](const int i, int /*worker*/) {
    const Partition partition(candidate(i), n_users);
    for (int j = 0; j < n; ++j) distances[i] += i == j ? 0 : partition.distance(candidate(j));
  });
  return candidate(
      static_cast<int>(std::min_element(distances.begin(), distances.end()) - distances.begin()));
}

void relabel_by_size(std::vector<int>& labels) {
  const std::vector<int> sizes = cluster_sizes(labels.data(), count_of(labels));
  std::vector<int> first_user(sizes.size());
  for (int user = count_of(labels) - 1; user >= 0; --user) first_user[labels[user]] = user;
  std::vector<int> by_size(sizes.size());
  std::iota(by_size.begin(), by_size.end(), 0);
  std::sort(by_size.begin(), by_size.end(), [&](const int a, const int b) {
    return std::pair(sizes[a], first_user[b]) > std::pair(sizes[b], first_user[a]);
  });
  std::vector<int> rank(sizes.size());
  for (int k = 0; k < count_of(rank); ++k) rank[by_size[k]] = k + 1;
  for (int& label : labels) label = rank[label];
}

// Returns whether any user's label changed.
bool vote(const std::vector<const int*>& draws, PartitionEstimate& estimate, const int threads,
          const Job& job) {
  constexpr int kBlock = 512;
  const int n_users = count_of(estimate.label);
  const int n_labels = *std::max_element(estimate.label.begin(), estimate.label.end()) + 1;
  const std::vector<int> before = estimate.label;
  parallel_for((n_users - 1) / kBlock + 1, threads, [&](const int block, int /*worker*/) {
    job.checkpoint();
    const int first = block * kBlock;
    const int n = std::min(kBlock, n_users - first);
    std::vector<int> votes(static_cast<std::size_t>(n_labels) * kBlock);
    for (int draw = 0; draw < count_of(draws); ++draw) {
      const int* const match = estimate.matches[draw].data();
      for (int i = 0; i < n; ++i) ++votes[match[draws[draw][first + i] - 1] * kBlock + i];
    }
    for (int i = 0; i < n; ++i) {
      int& best = estimate.label[first + i];
      for (int label = 1; label < n_labels; ++label) {
        if (votes[label * kBlock + i] > votes[best * kBlock + i]) best = label;
      }
      estimate.probability[first + i] =
          votes[best * kBlock + i] / static_cast<double>(draws.size());
    }
  });
  return before != estimate.label;
}

}  // namespace

double variation_of_information(const int* const a, const int* const b, const int n_users) {
  return Partition(a, n_users).distance(b);
}

PartitionEstimate estimate_partition(const std::vector<const int*>& draws, const int n_users,
                                     const int threads, const Job& job) {
  const int* const start = central_draw(draws, n_users, threads);
  PartitionEstimate estimate{{start, start + n_users},
                             std::vector<double>(n_users),
                             std::vector<std::vector<int>>(draws.size())};
  constexpr int kMostVotes = 3;
  for (int round = 0; round <= kMostVotes; ++round) {
    relabel_by_size(estimate.label);
    const Partition partition(estimate.label.data(), n_users);
    parallel_for(count_of(draws), threads, [&](const int draw, int /*worker*/) {
      job.checkpoint();
      estimate.matches[draw] = partition.match(draws[draw]);
    });
    if (round == kMostVotes || !vote(draws, estimate, threads, job)) break;
  }
  return estimate;
}

}  // namespace dppl
