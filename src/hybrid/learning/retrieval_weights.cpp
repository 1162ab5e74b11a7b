#include "hybrid/learning/retrieval_weights.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

// One example's masses: in total, and on each target that the signals know.
struct Masses {
  PerSource totals{};
  std::vector<PerSource> on_targets;
  double target_weight = 0;
};

std::vector<Masses> sample_masses(const std::vector<Round>& rounds,
                                  const ExecutionContext& context) {
  const int n_examples = count_examples(rounds, &Round::new_items);
  const int stride = 1 + n_examples / options::kMaxRetrievalExamples;
  std::vector<Masses> samples((n_examples + stride - 1) / stride);
  for_each_example(
      rounds, &Round::new_items, context,
      [](const Round& round) { return Retriever(round.signals, {}); },
      [&](const int k, const Round& round, const Example& example, Retriever& retriever) {
        if (k % stride != 0) return;
        const std::vector<int> targets = Answer(round.events, example.query, true).items;
        retriever.set_history(History(round.events, example.query));
        Masses& sample = samples[k / stride];
        sample.totals = retriever.total_masses();
        sample.target_weight = likelihood_weight(example, count_of(targets)) / count_of(targets);
        for (const int item : targets) {
          if (round.signals.share[item] > 0) sample.on_targets.push_back(retriever.masses(item));
        }
      });
  return samples;
}

// One minorise-maximise step. The prior is a few targets, of which each source explains one. A
// source with weight 0 keeps it.
PerSource mm_step(PerSource weights, const std::vector<Masses>& samples) {
  PerSource explained{};
  PerSource exposure{};
  exposure.fill(kSources);
  for (int source = 0; source < kSources; ++source) explained[source] = weights[source] > 0 ? 1 : 0;
  for (const Masses& sample : samples) {
    const double per_total = sample.target_weight / weighted_sum(sample.totals, weights);
    for (const PerSource& masses : sample.on_targets) {
      const double per_mass = sample.target_weight / weighted_sum(masses, weights);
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

PerSource maximise(PerSource weights, const std::vector<Masses>& samples) {
  for (int iteration = 0; iteration < options::kRetrievalIterations; ++iteration) {
    weights = mm_step(weights, samples);
  }
  return weights;
}

double log_likelihood(const PerSource& weights, const std::vector<Masses>& samples) {
  double total = 0;
  for (const Masses& sample : samples) {
    for (const PerSource& masses : sample.on_targets) {
      total += sample.target_weight *
               std::log(weighted_sum(masses, weights) / weighted_sum(sample.totals, weights));
    }
  }
  return total;
}

}  // namespace

RetrievalWeights learn_retrieval_weights(const std::vector<Round>& rounds,
                                         const ExecutionContext& context) {
  const std::vector<Masses> samples = sample_masses(rounds, context);
  PerSource weights{};
  weights.fill(1);
  weights = maximise(weights, samples);
  PerSource impersonal{};
  impersonal[kPopularityShare] = impersonal[kBestsellers] = 1;
  const double gain =
      log_likelihood(weights, samples) - log_likelihood(maximise(impersonal, samples), samples);
  const bool is_personal = gain > options::kMinPersonalGain;
  if (is_personal) weights[kPopularityShare] /= options::kPopularityDiscount;
  return {weights, is_personal};
}

}  // namespace dppl::hybrid
