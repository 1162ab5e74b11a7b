#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "common/lists.h"
#include "hybrid/options.h"

// A small recurrent network for the very next item. Its state is a few moving averages of the
// embeddings of the items so far, each with a fixed decay. One hidden layer turns the state into a
// direction, and an item's score is the dot product of that with the item's output embedding.
namespace dppl::hybrid {

constexpr int kEmbedding = options::kEmbeddingSize;
constexpr int kAverages = options::kSequenceDecays.size();
constexpr int kState = kAverages * kEmbedding;
constexpr int kSequenceHidden = options::kSequenceHiddenUnits;

// Where each matrix lies among the parameters. A token is an item's number within the model.
struct SequenceLayout {
  static constexpr std::size_t kToHidden = 0;  // kState by kSequenceHidden.
  static constexpr std::size_t kFromHidden = std::size_t{kState} * kSequenceHidden;
  static constexpr std::size_t kFirstToken =
      kFromHidden + std::size_t{kSequenceHidden} * kEmbedding;

  std::size_t input(const int token) const {
    return kFirstToken + static_cast<std::size_t>(token) * kEmbedding;
  }
  std::size_t output(const int token) const { return input(n_tokens + token); }
  std::size_t size() const { return n_tokens > 0 ? output(n_tokens) : 0; }

  int n_tokens;
};

struct SequenceModel {
  SequenceLayout layout;
  const float* parameters;
  const int* items;  // By token, in rising order.

  // -1 for an item that the model does not cover.
  int token_of(int item) const;
};

// What each average keeps of itself when a basket of `size` items comes.
std::array<float, kAverages> kept_shares(int size);

// Moves the kState numbers of `state` past a basket of tokens.
void advance(float* state, List basket, const SequenceModel& model);

// The layers' values for a batch of states, row by row.
struct Activations {
  explicit Activations(int n);

  // Fills `hidden` and `directions` from `states`. The last number of a state and of a direction is
  // set to 1, so that its weights act as biases.
  void forward(const float* parameters);

  int n_rows;
  std::vector<float> states;
  std::vector<float> hidden;
  std::vector<float> directions;
};

// Each token's probability of coming next, padded to whole vectors. `history` holds a list of
// tokens per basket, and these get 0.
std::vector<float> next_token_probabilities(const SequenceModel& model, const Lists& history);

}  // namespace dppl::hybrid
