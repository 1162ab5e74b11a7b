#include "mixture/plackett_luce/latent_times.h"

#include <algorithm>
#include <numeric>

namespace dppl::mixture {
namespace {

// Exp(rate), given that it is below `limit`. Each try succeeds with a probability above one half.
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

}  // namespace

void draw_stage_times(const ListWeights& weights, const int n_users, double* const times,
                      Rng& rng) {
  const int n_stages = weights.n_stages();
  if (n_users > 1) {
    for (int k = 0; k < n_stages; ++k) times[k] = rng.gamma(n_users);
  } else {
    rng.fill_exponential(times, n_stages);
  }
  weights.divide_by_remaining(times);
}

void set_expected_times(const ListWeights& weights, double* const times) {
  for (int k = 0; k < weights.n_stages(); ++k) times[k] = 1 / weights.remaining(k);
}

// Arrivals are spread smoothly, so sorting them into buckets of equal width nearly sorts them.
void TieSampler::sort_arrivals() {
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
void TieSampler::reorder(const ListWeights& weights, int* const items, const char* const tied,
                         double* const times, Rng& rng) {
  for (int first = 0, end = 0; first < weights.size(); first = end) {
    end = end_of_tie(tied, weights.size(), first);
    if (end - first == 1) continue;
    const int timed_end = std::min(end, weights.n_stages());
    double deadline = rng.exponential() / weights.remaining(end);
    for (int k = first; k < timed_end; ++k) deadline += times[k];
    arrivals_.clear();
    for (int k = first; k < end; ++k) {
      arrivals_.emplace_back(truncated_exponential(weights.weight(k), deadline, rng), items[k]);
    }
    sort_arrivals();
    double previous = 0;
    for (int k = first; k < end; ++k) {
      const auto [time, item] = arrivals_[k - first];
      items[k] = item;
      if (k < timed_end) times[k] = time - previous;
      previous = time;
    }
  }
}

}  // namespace dppl::mixture
