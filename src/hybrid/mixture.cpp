#include "hybrid/mixture.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace dppl::hybrid {
namespace {

constexpr int kEnoughEntries = 30000;
constexpr int kRounds = 50;
// Four useless weights gain this many nats less than once in a hundred.
constexpr double kClearGain = 7;
// The likelihood gives popularity too much. It covers for the pairs that validation holds out, and
// for the long tail, which the top of a list does not need.
constexpr double kPopularityDiscount = 3;

// One user's masses: in all, and on each known item of the future.
struct Sample {
  PerSource totals{};
  std::vector<PerSource> picked;
  double pick_weight = 0;
};

std::vector<Sample> sample_users(const Signals& signals, const Lists& histories,
                                 const Lists& futures, const ExecutionContext& work) {
  const int stride = 1 + count_of(histories.item) / kEnoughEntries;
  std::vector<Sample> samples(histories.count() / stride);
  work.for_each(
      count_of(samples), [&] { return FirstPass(signals, {}); },
      [&](const int k, FirstPass& first_pass) {
        const List future = futures[k * stride];
        first_pass.read(History(histories, k * stride));
        samples[k] = {first_pass.total_masses(), {}, weight_of(future) / future.size};
        for (const int item : future) {
          if (item < signals.n_items) samples[k].picked.push_back(first_pass.masses(item));
        }
      });
  return samples;
}

// One step of a minorise-maximise rule. As a prior, each source has explained one pick in five.
PerSource improve(PerSource weights, const std::vector<Sample>& samples) {
  PerSource explained{1, 1, 1, 1, 1};
  PerSource exposure{5, 5, 5, 5, 5};
  for (const Sample& sample : samples) {
    const double per_total = sample.pick_weight / FirstPass::mixed(sample.totals, weights);
    for (const PerSource& masses : sample.picked) {
      const double per_mass = sample.pick_weight / FirstPass::mixed(masses, weights);
      for (int source = 0; source < kSources; ++source) {
        explained[source] += per_mass * weights[source] * masses[source];
        exposure[source] += per_total * sample.totals[source];
      }
    }
  }
  std::transform(explained.begin(), explained.end(), exposure.begin(), weights.begin(),
                 std::divides<>());
  return weights;
}

double gain_over_popularity(const PerSource& weights, const std::vector<Sample>& samples) {
  const auto lift = [&](const PerSource& masses) {
    return FirstPass::mixed(masses, weights) / masses[kShare];
  };
  double gain = 0;
  for (const Sample& sample : samples) {
    for (const PerSource& masses : sample.picked) {
      gain += sample.pick_weight * std::log(lift(masses) / lift(sample.totals));
    }
  }
  return gain;
}

}  // namespace

Mixture learn_mixture(const Signals& signals, const Lists& histories, const Lists& futures,
                      const ExecutionContext& work) {
  const std::vector<Sample> samples = sample_users(signals, histories, futures, work);
  PerSource weights{1, 1, 1, 1, 1};
  for (int round = 0; round < kRounds; ++round) weights = improve(weights, samples);
  const bool is_personal = gain_over_popularity(weights, samples) > kClearGain;
  if (is_personal) weights[kShare] /= kPopularityDiscount;
  return {weights, is_personal};
}

}  // namespace dppl::hybrid
