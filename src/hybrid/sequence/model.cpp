#include "hybrid/sequence/model.h"

#include <algorithm>
#include <cmath>

#include "hybrid/algebra/float_kernels.h"
#include "hybrid/algebra/matrix_product.h"

namespace dppl::hybrid {
namespace {

DPPL_KERNEL void add_basket(float* const state, const List basket,
                            const SequenceModel* const model) {
  const std::array<float, kAverages> kept = kept_shares(basket.size);
  for (std::ptrdiff_t k = 0; k < kAverages; ++k) {
    float* const average = state + k * kEmbedding;
    const float each = (1 - kept[k]) / static_cast<float>(basket.size);
    multiply(average, kept[k], kEmbedding);
    for (const int token : basket) {
      add_scaled(average, model->parameters + model->layout.input(token), each, kEmbedding);
    }
  }
}

DPPL_KERNEL void start_directions(Activations* const values) {
  keep_where_positive(values->hidden.data(), values->hidden.data(), count_of(values->hidden));
  for (std::ptrdiff_t k = 0; k < std::ptrdiff_t{values->n_rows} * kAverages; ++k) {
    add_scaled(&values->directions[k / kAverages * kEmbedding], &values->states[k * kEmbedding], 1,
               kEmbedding);
  }
}

DPPL_KERNEL void score_tokens(float* const scores, const float* const direction,
                              const SequenceModel* const model) {
  for (int token = 0; token < model->layout.n_tokens; ++token) {
    scores[token] = dot(direction, model->parameters + model->layout.output(token), kEmbedding);
  }
}

}  // namespace

int SequenceModel::token_of(const int item) const {
  const int* const end = items + layout.n_tokens;
  const int* const found = std::lower_bound(items, end, item);
  return found != end && *found == item ? static_cast<int>(found - items) : -1;
}

std::array<float, kAverages> kept_shares(const int size) {
  std::array<float, kAverages> kept = options::kSequenceDecays;
  if (size == 1) return kept;
  for (float& share : kept) {
    share = std::pow(share, static_cast<float>(std::min(size, options::kSequenceWindow)));
  }
  return kept;
}

void advance(float* const state, const List basket, const SequenceModel& model) {
  run_vectorised<add_basket>(state, basket, &model);
}

Activations::Activations(const int n)
    : n_rows(n),
      states(static_cast<std::size_t>(n) * kState),
      hidden(static_cast<std::size_t>(n) * kSequenceHidden),
      directions(static_cast<std::size_t>(n) * kEmbedding) {}

void Activations::forward(const float* const parameters) {
  std::fill(hidden.begin(), hidden.end(), 0);
  std::fill(directions.begin(), directions.end(), 0);
  for (int row = 1; row <= n_rows; ++row) states[row * kState - 1] = 1;
  add_product({hidden.data(), kSequenceHidden}, {states.data(), kState},
              {parameters + SequenceLayout::kToHidden, kSequenceHidden},
              {n_rows, kSequenceHidden, kState});
  run_vectorised<start_directions>(this);
  add_product({directions.data(), kEmbedding}, {hidden.data(), kSequenceHidden},
              {parameters + SequenceLayout::kFromHidden, kEmbedding},
              {n_rows, kEmbedding, kSequenceHidden});
  for (int row = 1; row <= n_rows; ++row) directions[row * kEmbedding - 1] = 1;
}

std::vector<float> next_token_probabilities(const SequenceModel& model, const Lists& history) {
  Activations values(kTileRows);
  const int first = std::max(history.count() - options::kSequenceWindow, 0);
  for (int basket = first; basket < history.count(); ++basket) {
    advance(values.states.data(), history[basket], model);
  }
  values.forward(model.parameters);
  std::vector<float> scores(round_up(model.layout.n_tokens), kImpossible);
  run_vectorised<score_tokens>(scores.data(), values.directions.data(), &model);
  for (const int token : history.item) scores[token] = kImpossible;
  run_vectorised<take_softmax>(scores.data(), count_of(scores));
  for (const int token : history.item) scores[token] = 0;
  return scores;
}

}  // namespace dppl::hybrid
