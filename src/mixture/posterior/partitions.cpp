#include "mixture/posterior/partitions.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include <Eigen/Core>

#include "common/lists.h"
#include "common/parallel/parallel_for.h"

namespace dppl::mixture {
namespace {

// Indexed by label, so that place 0 stays empty.
std::vector<int> cluster_sizes(const int* const labels, const int n_users) {
  std::vector<int> sizes(*std::max_element(labels, labels + n_users) + 1);
  for (int user = 0; user < n_users; ++user) ++sizes[labels[user]];
  return sizes;
}

// A partition that others are compared with.
struct Draw {
  Draw(const int* const draw_labels, const int n_users)
      : labels(draw_labels), sizes(cluster_sizes(draw_labels, n_users)) {}

  const int* labels;
  std::vector<int> sizes;
};

double split_entropy(const double a, const double b) {
  return a * std::log1p(b / a) + b * std::log1p(a / b);
}

// At most `max_draws` of the draws, evenly spaced.
std::vector<Draw> spaced(const std::vector<const int*>& draws, const int n_users,
                         const std::size_t max_draws) {
  const std::size_t n = std::min(draws.size(), max_draws);
  std::vector<Draw> chosen;
  chosen.reserve(n);
  for (std::size_t i = 0; i < n; ++i)
    chosen.emplace_back(draws[(i + 1) * draws.size() / n - 1], n_users);
  return chosen;
}

class Partition {
 public:
  Partition(const int* const labels, const int n_users)
      : n_users_(n_users), members_(*std::max_element(labels, labels + n_users) + 1) {
    for (int user = 0; user < n_users; ++user) members_[labels[user]].push_back(user);
  }

  double distance(const Draw& other) const {
    double total = 0;
    cross(other, [&](int /*own*/, int /*theirs*/, const double shared, const double size_product) {
      total += shared * std::log(size_product / (shared * shared));
    });
    return total / n_users_;
  }

  // For each of the other's clusters, the one here with the largest cosine between their users.
  std::vector<int> match(const Draw& other) const {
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

  // Adds, for each pair of clusters here and each of the other's, term(users shared with the first,
  // users shared with the second). Only the upper triangle is used.
  template <typename Term>
  void add_over_pairs(const Draw& other, Eigen::MatrixXd& sums, const Term& term) const {
    std::vector<std::vector<std::pair<int, double>>> columns(other.sizes.size());
    cross(other, [&](const int own, const int theirs, const double shared, double /*sizes*/) {
      if (own >= sums.rows()) return;
      for (const auto& [earlier, its_share] : columns[theirs]) {
        sums(earlier, own) += term(its_share, shared);
      }
      columns[theirs].emplace_back(own, shared);
    });
  }

  // By cluster, the ordered pairs of its users that the other partition has together too.
  std::vector<double> pairs_together(const Draw& other) const {
    std::vector<double> pairs(members_.size());
    cross(other, [&](const int own, int /*theirs*/, const double shared, double /*sizes*/) {
      pairs[own] += shared * (shared - 1);
    });
    return pairs;
  }

  int n_labels() const { return count_of(members_); }
  double size(const int label) const { return count_of(members_[label]); }

 private:
  // Visits each filled cell of the contingency table.
  template <typename Visit>
  void cross(const Draw& other, const Visit& visit) const {
    const std::vector<int>& sizes = other.sizes;
    std::vector<int> shared(sizes.size());
    std::vector<int> met;
    for (int own = 1; own < count_of(members_); ++own) {
      for (const int user : members_[own]) {
        if (shared[other.labels[user]]++ == 0) met.push_back(other.labels[user]);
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

const int* central_draw(const std::vector<Draw>& draws, const int n_users, const int threads,
                        const Job& job) {
  Eigen::MatrixXd distances = Eigen::MatrixXd::Zero(count_of(draws), count_of(draws));
  parallel_for(count_of(draws), threads, [&](const int i, int /*worker*/) {
    const Partition partition(draws[i].labels, n_users);
    for (int j = 0; j < i; ++j) {
      job.checkpoint();
      distances(i, j) = distances(j, i) = partition.distance(draws[j]);
    }
  });
  int central = 0;
  distances.colwise().sum().minCoeff(&central);
  return draws[central].labels;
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

// For each pair of twins among the first clusters, their confusion: the share of the entropy of
// which of the two a user is in that is left, given the user's cluster in a draw. Otherwise 0.
// Short lists confuse real groups too, so twins must also agree on their first choices.
Eigen::MatrixXd twin_confusion(const Partition& partition, const std::vector<Draw>& draws,
                               const Draw& first_choices, const Job& job) {
  constexpr int kMaxCompared = 2000;
  const int n = std::min(partition.n_labels(), kMaxCompared);
  Eigen::MatrixXd confusion = Eigen::MatrixXd::Zero(n, n);
  for (const Draw& draw : draws) {
    job.checkpoint();
    partition.add_over_pairs(draw, confusion, split_entropy);
  }
  Eigen::MatrixXd agreeing = Eigen::MatrixXd::Zero(n, n);
  partition.add_over_pairs(first_choices, agreeing, std::multiplies<>());
  const std::vector<double> agreeing_within = partition.pairs_together(first_choices);
  for (int b = 1; b < n; ++b) {
    for (int a = 1; a < b; ++a) {
      const bool are_alike =
          agreeing(a, b) >= 0.8 * std::sqrt(agreeing_within[a] * agreeing_within[b]);
      confusion(a, b) /= count_of(draws) * split_entropy(partition.size(a), partition.size(b));
      if (confusion(a, b) <= (are_alike ? 2.0 / 3 : 0.9)) confusion(a, b) = 0;
    }
  }
  return confusion;
}

bool join_twins(const std::vector<Draw>& draws, const Draw& first_choices, std::vector<int>& labels,
                const Job& job) {
  relabel_by_size(labels);
  const Partition partition(labels.data(), count_of(labels));
  Eigen::MatrixXd confusion = twin_confusion(partition, draws, first_choices, job);
  std::vector<int> heir(partition.n_labels());
  std::iota(heir.begin(), heir.end(), 0);
  bool any_joined = false;
  for (int a = 0, b = 0; confusion.maxCoeff(&a, &b) > 0; any_joined = true) {
    job.checkpoint();
    heir[b] = a;
    for (const int changed : {a, b}) {
      confusion.row(changed).setZero();
      confusion.col(changed).setZero();
    }
  }
  for (int& label : labels) label = heir[label];
  return any_joined;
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
  return Partition(a, n_users).distance({b, n_users});
}

PartitionEstimate estimate_partition(const std::vector<const int*>& draws, const int n_users,
                                     const int* const first_choices, const int threads,
                                     const Job& job) {
  // Fewer draws do for comparing partitions where each has more users.
  const std::vector<Draw> few = spaced(draws, n_users, std::clamp(4'000'000 / n_users, 4, 16));
  const int* const start = central_draw(few, n_users, threads, job);
  PartitionEstimate estimate{{start, start + n_users},
                             std::vector<double>(n_users),
                             std::vector<std::vector<int>>(draws.size())};
  const auto match_draws = [&] {
    relabel_by_size(estimate.label);
    const Partition partition(estimate.label.data(), n_users);
    parallel_for(count_of(draws), threads, [&](const int draw, int /*worker*/) {
      job.checkpoint();
      estimate.matches[draw] = partition.match({draws[draw], n_users});
    });
  };
  constexpr int kMaxVotes = 3;
  match_draws();
  for (int round = 0; round < kMaxVotes; ++round) {
    bool changed = vote(draws, estimate, threads, job);
    const bool votes_again = round < kMaxVotes - 1;
    while (first_choices != nullptr && votes_again &&
           join_twins(few, {first_choices, n_users}, estimate.label, job)) {
      changed = true;
    }
    if (!changed) break;
    match_draws();
  }
  return estimate;
}

}  // namespace dppl::mixture
