#include "hybrid/retrieval/retrieval_weights.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

// One user's masses: in total, and on each target that the signals know.
struct UserMasses {
  PerSource totals{};
  std::vector<PerSource> on_targets;
  double target_weight = 0;
};

std::vector<UserMasses> sample_users(const Signals& signals, const Lists& histories,
                                     const Lists& targets, const ExecutionContext& context) {
  const int stride = 1 + count_of(histories.item) / options::kMaxRetrievalEntries;
  std::vector<UserMasses> samples(histories.count() / stride);
  context.for_each(
      count_of(samples), [&] { return Retriever(signals, {}); },
      [&](const int k, Retriever& retriever) {
        const List user_targets = targets[k * stride];
        retriever.set_history(History(histories, k * stride));
        samples[k] = {retriever.total_masses(), {}, user_weight(user_targets) / user_targets.size};
        for (const int item : user_targets) {
          if (item < signals.n_items) samples[k].on_targets.push_back(retriever.masses(item));
        }
      });
  return samples;
}

// One minorise-maximise step. The prior is five targets, of which each source explains one.
PerSource mm_step(PerSource weights, const std::vector<UserMasses>& samples) {
  PerSource explained{1, 1, 1, 1, 1};
  PerSource exposure{5, 5, 5, 5, 5};
  for (const UserMasses& sample : samples) {
    const double per_total = sample.target_weight / Retriever::weighted_sum(sample.totals, weights);
    for (const PerSource& masses : sample.on_targets) {
      const double per_mass = sample.target_weight / Retriever::weighted_sum(masses, weights);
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

double gain_over_popularity(const PerSource& weights, const std::vector<UserMasses>& samples) {
  const auto lift = [&](const PerSource& masses) {
    return Retriever::weighted_sum(masses, weights) / masses[kPopularityShare];
  };
  double gain = 0;
  for (const UserMasses& sample : samples) {
    for (const PerSource& masses : sample.on_targets) {
      gain += sample.target_weight * std::log(lift(masses) / lift(sample.totals));
    }
  }
  return gain;
}

}  // namespace

RetrievalWeights learn_retrieval_weights(const Signals& signals, const Lists& histories,
                                         const Lists& targets, const ExecutionContext& context) {
  const std::vector<UserMasses> samples = sample_users(signals, histories, targets, context);
  PerSource weights{1, 1, 1, 1, 1};
  for (int iteration = 0; iteration < options::kRetrievalIterations; ++iteration) {
    weights = mm_step(weights, samples);
  }
  const bool is_personal = gain_over_popularity(weights, samples) > options::kMinPersonalGain;
  if (is_personal) weights[kPopularityShare] /= options::kPopularityDiscount;
  return {weights, is_personal};
}

}  // namespace dppl::hybrid
