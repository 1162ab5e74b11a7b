#include "hybrid/sequence/training.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

#include "hybrid/algebra/adam.h"
#include "hybrid/options.h"
#include "hybrid/sequence/gradient.h"

namespace dppl::hybrid {
namespace {

using options::kShards;

// Small random weights, with the biases at the tokens' popularity.
std::vector<float> initial_parameters(const SequenceLayout layout, const Corpus& corpus, Rng& rng) {
  std::vector<float> parameters(layout.size());
  for (float& value : parameters)
    value = static_cast<float>(options::kSequenceInitialScale * rng.normal());
  const double mean_count =
      std::accumulate(corpus.counts.begin(), corpus.counts.end(), 0.0) / layout.n_tokens;
  for (int token = 0; token < layout.n_tokens; ++token) {
    parameters[layout.output(token) + kEmbedding - 1] =
        static_cast<float>(std::log(corpus.counts[token] / mean_count));
  }
  return parameters;
}

// Deals out the segments, one pass over the corpus after another.
class SegmentStream {
 public:
  SegmentStream(const Corpus& corpus, const Rng rng) : corpus_(corpus), rng_(rng) {}

  // A segment that does not fit is divided.
  std::vector<Segment> take(int n_baskets) {
    std::vector<Segment> taken;
    while (n_baskets > 0) {
      if (waiting_.empty()) waiting_ = corpus_.draw_segments(rng_);
      Segment& next = waiting_.back();
      const int size = std::min(next.end - next.first, n_baskets);
      taken.push_back({next.user, next.first, next.first + size});
      next.first += size;
      n_baskets -= size;
      if (next.first == next.end) waiting_.pop_back();
    }
    return taken;
  }

 private:
  const Corpus& corpus_;
  Rng rng_;
  std::vector<Segment> waiting_;
};

// Sums the shards' gradients in a fixed order, and moves only the parameters that they touched.
void descend(std::vector<float>& parameters, std::vector<SequenceGradient>& shards, Adam& adam,
             const Adam::Step step, const ExecutionContext& context) {
  constexpr int kUnits = 16;
  const int n_rows = count_of(shards[0].is_touched);
  context.for_each(kUnits, [&](const int unit) {
    for (int row = n_rows * unit / kUnits; row < n_rows * (unit + 1) / kUnits; ++row) {
      const std::size_t first = static_cast<std::size_t>(row) * kEmbedding;
      float* sum = nullptr;
      for (SequenceGradient& shard : shards) {
        if (std::exchange(shard.is_touched[row], 0) == 0) continue;
        if (sum == nullptr) {
          sum = &shard.values[first];
          continue;
        }
        run_vectorised<add_scaled>(sum, &shard.values[first], 1.0F, kEmbedding);
        std::fill_n(&shard.values[first], kEmbedding, 0);
      }
      if (sum != nullptr) adam.descend(parameters, sum, first, kEmbedding, step);
    }
  });
}

}  // namespace

std::vector<float> fit_sequence(const Events& events, const std::vector<int>& items,
                                std::vector<float> start, const std::uint64_t seed,
                                const ExecutionContext& context) {
  SequenceModel model{{count_of(items)}, nullptr, items.data()};
  const Corpus corpus(events, model);
  Rng rng(seed);
  const bool refines = !start.empty();
  std::vector<float> parameters =
      refines ? std::move(start) : initial_parameters(model.layout, corpus, rng);
  model.parameters = parameters.data();

  double n_targets = 0;
  for (const Segment& segment : corpus.draw_segments(rng)) n_targets += segment.end - segment.first;
  const double share = refines ? options::kRefiningShare : 1;
  const double n_visits =
      share * std::min(options::kSequenceEpochs * n_targets, options::kMaxSequenceTargets);
  const int n_steps = static_cast<int>(n_visits / (kShards * options::kShardSize));

  SegmentStream stream(corpus, rng);
  std::vector<SequenceGradient> shards(kShards, SequenceGradient(corpus, model));
  std::vector<std::vector<Segment>> segments(kShards);
  Adam adam(parameters.size());
  for (int step = 0; step < n_steps; ++step) {
    for (std::vector<Segment>& some : segments) some = stream.take(options::kShardSize);
    context.for_each(kShards, [&](const int shard) {
      Rng own(seed, 1 + step * kShards + shard);
      shards[shard].add(segments[shard], own);
    });
    // The rate falls linearly to 0. A refining run repeats only the end of that schedule.
    const double rate = options::kSequenceLearningRate * share * (n_steps - step) / n_steps;
    descend(parameters, shards, adam, {static_cast<float>(rate), options::kSequenceWeightDecay},
            context);
  }
  return parameters;
}

}  // namespace dppl::hybrid
