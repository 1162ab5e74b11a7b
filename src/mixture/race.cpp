#include "mixture/race.h"

#include <algorithm>
#include <numeric>

#include "common/simd/vectors.h"

namespace dppl {
namespace {

// Exp(rate), given that it is below `limit`. Each try succeeds with a chance above one half.
double truncated_exponential(const double rate, const double limit, Rng& rng) {
  while (rate * limit < 1) {
    const double time = limit * rng.uniform();
    if (rng.exponential() > rate * time) return time;
  }
  while (true) {
    const double time = rng.exponential() / rate;
    if (time < limit) return time;
  }
}

DPPL_KERNEL void divide_by_remaining(double* const values, const int n, const double* const listed,
                                     const double rest) {
  int k = 0;
  for (; k + 4 <= n; k += 4) doubles_at(values + k) /= doubles_at(listed + k) + rest;
  for (; k < n; ++k) values[k] /= listed[k] + rest;
}

}  // namespace

void Race::prepare(const Catalogue& catalogue, const List list) {
  size_ = list.size;
  stages_ = catalogue.stages(list);
  subsets_ = catalogue.subsets;
  if (count_of(listed_from_) <= size_) {
    weight_.resize(size_);
    listed_from_.resize(size_ + 1);
  }
  listed_from_[size_] = 0;
}

double Race::log_remaining() const {
  LogProduct product;
  for (int k = 0; k < stages_; ++k) product.multiply(remaining(k));
  return product.log();
}

void Race::draw_gaps(const int n_users, double* const gaps, Rng& rng) const {
  if (n_users > 1) {
    for (int k = 0; k < stages_; ++k) gaps[k] = rng.gamma(n_users);
  } else {
    rng.fill_exponential(gaps, stages_);
  }
  run_vectorised<divide_by_remaining>(gaps, stages_, listed_from_.data(), rest_);
}

void Race::expect_gaps(double* const gaps) const {
  for (int k = 0; k < stages_; ++k) gaps[k] = 1 / remaining(k);
}

// Arrivals are spread smoothly, so dealing them into buckets of equal width nearly sorts them.
void Race::sort_arrivals() {
  const auto earlier = [](const auto& a, const auto& b) { return a.first < b.first; };
  constexpr int kFew = 16;
  const int n = count_of(arrivals_);
  if (n <= kFew) {
    std::sort(arrivals_.begin(), arrivals_.end(), earlier);
    return;
  }
  const double latest =
      floored(std::max_element(arrivals_.begin(), arrivals_.end(), earlier)->first);
  const auto bucket = [scale = n / latest](const double time) {
    return static_cast<int>(time * scale);
  };
  unsorted_ = arrivals_;
  bucket_starts_.assign(n + 2, 0);
  for (const auto& arrival : unsorted_) ++bucket_starts_[bucket(arrival.first)];
  std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
  for (const auto& arrival : unsorted_)
    arrivals_[--bucket_starts_[bucket(arrival.first)]] = arrival;
  for (int b = 0; b <= n; ++b) {
    if (bucket_starts_[b + 1] - bucket_starts_[b] <= kFew) continue;
    std::sort(arrivals_.begin() + bucket_starts_[b], arrivals_.begin() + bucket_starts_[b + 1],
              earlier);
  }
  for (int k = 1; k < n; ++k) {
    for (int j = k; j > 0 && earlier(arrivals_[j], arrivals_[j - 1]); --j) {
      std::swap(arrivals_[j], arrivals_[j - 1]);
    }
  }
}

// Given the time at which the first of the later items would arrive, a tie's items arrive before
// it independently. Drawing that deadline and then the arrivals is a Gibbs step on the order.
void Race::reorder_ties(int* const items, const char* const tied, double* const gaps, Rng& rng) {
  for (int first = 0, end = 0; first < size_; first = end) {
    end = end_of_tie(tied, size_, first);
    if (end - first == 1) continue;
    const int timed_end = std::min(end, stages_);
    double deadline = rng.exponential() / remaining(end);
    for (int k = first; k < timed_end; ++k) deadline += gaps[k];
    arrivals_.clear();
    for (int k = first; k < end; ++k) {
      arrivals_.emplace_back(truncated_exponential(weight_[k], deadline, rng), items[k]);
    }
    sort_arrivals();
    double previous = 0;
    for (int k = first; k < end; ++k) {
      const auto [time, item] = arrivals_[k - first];
      items[k] = item;
      if (k < timed_end) gaps[k] = time - previous;
      previous = time;
    }
  }
}

void WeightLookup::load(const Cluster& cluster) {
  cluster_ = &cluster;
  double total = cluster.pool;
  for (const Cell& cell : cluster.cells) total += weight_[cell.item] = cell.weight;
  total_ = total;
}

double WeightLookup::sum_unlisted(const List list, const Race& race) {
  for (const int item : list) weight_[item] = 0;
  double rest = cluster_->pool;
  for (const Cell& cell : cluster_->cells) rest += weight_[cell.item];
  for (int k = 0; k < list.size; ++k) weight_[list.item[k]] = race.weight(k);
  return rest;
}

Cluster WeightLookup::carry_over(Cluster tallied) {
  for (Cell& cell : tallied.cells) cell.weight = std::exchange(weight_[cell.item], 0);
  tallied.unit = cluster_->unit;
  tallied.pool = cluster_->pool;
  if (tallied.cells.size() < cluster_->cells.size()) {
    for (const Cell& cell : cluster_->cells) tallied.pool += weight_[cell.item];
  }
  return tallied;
}

void WeightLookup::start_race(const Catalogue& catalogue, const List list, Race& race) {
  const double listed =
      race.enter(catalogue, list, [&](const int k) { return weight_[list.item[k]]; });
  double rest = std::max(total_ - listed, 0.0);
  if (!catalogue.subsets && list.size > 0 && rest + race.weight(list.size - 1) < kTrustedMass) {
    rest = sum_unlisted(list, race);
  }
  race.set_rest(rest);
}

}  // namespace dppl
