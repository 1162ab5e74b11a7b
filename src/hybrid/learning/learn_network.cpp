#include "hybrid/learning/learn_network.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

#include "common/lists.h"
#include "common/random/rng.h"
#include "hybrid/algebra/adam.h"
#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

using options::kNetworks;

// Each row's input has this mean and standard deviation. Training works as if on standardised
// inputs, and a row whose input never varies keeps weights of 0.
struct InputScales {
  explicit InputScales(const std::vector<const Choice*>& choices) {
    const Choice& first = *choices[0];
    const int n_rows = Network::count_rows(first.n_features, count_of(first.context));
    const int first_context = round_up(first.n_features, kTileRows);
    std::vector<double> sums(n_rows);
    std::vector<double> squares(n_rows);
    for (const Choice* const choice : choices) {
      for (int f = 0; f < choice->n_features; ++f) {
        squares[f] += run_vectorised<dot>((*choice)[f], (*choice)[f], choice->width()) /
                      static_cast<float>(choice->n_alternatives);
      }
      for (int k = 0; k < count_of(choice->context); ++k) {
        sums[first_context + k] += choice->context[k];
        squares[first_context + k] += std::pow(choice->context[k], 2);
      }
    }
    for (int row = 0; row < n_rows - 2; ++row) {
      const double mean = sums[row] / count_of(choices);
      const double variance = squares[row] / count_of(choices) - mean * mean;
      means.push_back(static_cast<float>(mean));
      const double scale = 1 / std::sqrt(variance + options::kMinInputVariance);
      inverse_sds.push_back(variance > 1e-8 ? static_cast<float>(scale) : 0);
    }
  }

  // The network that takes raw inputs, from one that takes standardised ones.
  void to_raw(Network& network) const {
    float* const biases = network[network.n_rows() - 2];
    for (int row = 0; row < count_of(means); ++row) {
      multiply(network[row], inverse_sds[row], network.n_units);
      add_scaled(biases, network[row], -means[row], network.n_units);
    }
  }

  // The gradient by the standardised network's weights, from that by the raw one's.
  void to_standard(Network& gradient) const {
    const float* const biases = gradient[gradient.n_rows() - 2];
    for (int row = 0; row < count_of(means); ++row) {
      add_scaled(gradient[row], biases, -means[row], gradient.n_units);
      multiply(gradient[row], inverse_sds[row], gradient.n_units);
    }
  }

  std::vector<float> means;
  std::vector<float> inverse_sds;
};

// Turns `hidden` into the loss's derivatives by the units' inputs, and adds all of the gradient but
// the features' rows. `scores` are overwritten.
DPPL_KERNEL void back_to_units(Network* const gradient, float* const hidden, float* const scores,
                               const Network* const network, const Choice* const choice) {
  const int n = network->n_units;
  std::fill(scores + choice->n_alternatives, scores + choice->width(), kImpossible);
  take_softmax(scores, choice->width());
  const auto n_chosen = static_cast<float>(choice->total_count());
  const float* const outputs = (*network)[network->n_rows() - 1];
  float* const by_output = (*gradient)[network->n_rows() - 1];
  for (int unit = 0; unit < n; unit += kFloatLanes) {
    Floats by_bias{};
    Floats by_weight{};
    for (std::ptrdiff_t k = 0; k < choice->n_alternatives; ++k) {
      const float residual = n_chosen * scores[k] - choice->counts[k];
      const Floats units = floats_at(hidden + k * n + unit);
      const Floats by_input = units > 0 ? residual * floats_at(outputs + unit) : Floats{};
      floats_at(hidden + k * n + unit) = by_input;
      by_weight += residual * units;
      by_bias += by_input;
    }
    floats_at(by_output + unit) += by_weight;
    floats_at((*gradient)[network->n_rows() - 2] + unit) += by_bias;
    const int first_row = round_up(choice->n_features, kTileRows);
    for (int k = 0; k < count_of(choice->context); ++k) {
      floats_at((*gradient)[first_row + k] + unit) += choice->context[k] * by_bias;
    }
  }
}

struct Data {
  std::vector<const Choice*> choices;  // Those in which something was chosen.
  std::vector<const std::vector<float>*> offsets;
};

// Trains one network, on the choices of the other networks' folds.
class Trainer {
 public:
  Trainer(const Data& data, const InputScales& scales, const int number, const std::uint64_t seed)
      : data_(data),
        scales_(scales),
        rng_(seed, number),
        standard_{options::kNetworkUnits,
                  std::vector<float>((scales.means.size() + 2) * options::kNetworkUnits)},
        gradient_(standard_),
        adam_(standard_.weights.size()) {
    for (int k = 0; k < count_of(data.choices); ++k) {
      (data.choices[k]->fold % kNetworks == number ? held_out_ : order_).push_back(k);
    }
    // The output weights start at 0, and so does what the network adds.
    const double scale = 1 / std::sqrt(standard_.n_rows());
    std::generate(standard_[0], standard_[standard_.n_rows() - 1],
                  [&] { return static_cast<float>(scale * rng_.normal()); });
  }

  // Returns the mean of the pass's iterates, which is less noisy than the last.
  Network run_epoch(const Job& job) {
    rng_.shuffle_front(order_, order_.size());
    const int size =
        std::clamp(count_of(order_) / options::kMinStepsPerEpoch, 1, options::kNetworkBatch);
    const int n_steps = count_of(order_) / size;
    const int n_weights = count_of(standard_.weights);
    const Adam::Step step{options::kNetworkLearningRate, options::kNetworkWeightDecay};
    Network mean = gradient_;
    for (int first = 0; first < n_steps * size; first += size) {
      job.checkpoint();
      Network raw = standard_;
      scales_.to_raw(raw);
      for (int k = first; k < first + size; ++k) add_gradient(raw, order_[k]);
      scales_.to_standard(gradient_);
      adam_.descend(standard_.weights, gradient_[0], 0, n_weights, step);
      add_scaled(mean[0], standard_[0], 1 / static_cast<float>(n_steps), n_weights);
    }
    scales_.to_raw(mean);
    return mean;
  }

  // Sets the log-likelihoods of the choices that this trainer holds out.
  void evaluate(const Network& network, std::vector<double>& log_likelihoods) {
    for (const int k : held_out_) {
      const Choice& choice = *data_.choices[k];
      scores_ = *data_.offsets[k];
      network.add_scores(choice, scores_.data(), hidden_);
      log_likelihoods[k] = log_likelihood(choice, log_probabilities(choice, scores_));
    }
  }

 private:
  void add_gradient(const Network& network, const int k) {
    const Choice& choice = *data_.choices[k];
    scores_ = *data_.offsets[k];
    network.add_scores(choice, scores_.data(), hidden_);
    run_vectorised<back_to_units>(&gradient_, hidden_.data(), scores_.data(), &network, &choice);
    add_product({gradient_[0], network.n_units}, {choice.values.data(), choice.width()},
                {hidden_.data(), network.n_units},
                {round_up(choice.n_features, kTileRows), network.n_units, choice.n_alternatives});
  }

  const Data& data_;
  const InputScales& scales_;
  Rng rng_;
  Network standard_;
  Network gradient_;
  Adam adam_;
  std::vector<int> order_;
  std::vector<int> held_out_;
  std::vector<float> scores_;
  std::vector<float> hidden_;
};

// One network with the units of all, whose score is their mean.
Network mean_of(const std::vector<Network>& networks) {
  Network mean{networks[0].n_units * count_of(networks), {}};
  const int n_rows = networks[0].n_rows();
  for (int row = 0; row < n_rows; ++row) {
    for (const Network& network : networks) {
      mean.weights.insert(mean.weights.end(), network[row], network[row + 1]);
    }
  }
  multiply(mean[n_rows - 1], 1 / static_cast<float>(networks.size()), mean.n_units);
  return mean;
}

}  // namespace

NetworkFit learn_network(const std::vector<Choice>& choices,
                         const std::vector<std::vector<float>>& offsets, const std::uint64_t seed,
                         const ExecutionContext& context) {
  Data data;
  for (int k = 0; k < count_of(choices); ++k) {
    if (choices[k].n_alternatives < 2 || choices[k].total_count() == 0) continue;
    data.choices.push_back(&choices[k]);
    data.offsets.push_back(&offsets[k]);
  }
  NetworkFit fit{{}, std::vector<Network>(options::kFolds)};
  if (count_of(data.choices) < options::kMinNetworkChoices) return fit;

  const InputScales scales(data.choices);
  std::vector<Trainer> trainers;
  trainers.reserve(kNetworks);
  std::vector<double> before(data.choices.size());
  for (int number = 0; number < kNetworks; ++number) {
    trainers.emplace_back(data, scales, number, seed).evaluate({}, before);
  }
  std::vector<Network> networks(kNetworks);
  std::vector<Network> best;
  std::vector<double> gains(before.size());
  double best_gain = 0;
  for (int epoch = 0, n_idle = 0; epoch < options::kMaxNetworkEpochs && n_idle < options::kPatience;
       ++epoch) {
    context.for_each(kNetworks, [&](const int number) {
      networks[number] = trainers[number].run_epoch(context.job);
      trainers[number].evaluate(networks[number], gains);
    });
    std::transform(gains.begin(), gains.end(), before.begin(), gains.begin(), std::minus<>());
    const double gain = std::accumulate(gains.begin(), gains.end(), 0.0);
    const double error =
        std::sqrt(std::inner_product(gains.begin(), gains.end(), gains.begin(), 0.0));
    n_idle = gain > (1 + options::kMinEpochGain) * best_gain ? 0 : n_idle + 1;
    if (!(gain > best_gain)) continue;
    best_gain = gain;
    if (gain > options::kMinNetworkZ * error) best = networks;
  }
  if (best.empty()) return fit;
  fit.mean = mean_of(best);
  for (int fold = 0; fold < options::kFolds; ++fold) fit.by_fold[fold] = best[fold % kNetworks];
  return fit;
}

}  // namespace dppl::hybrid
