#include "hybrid/sequence/gradient.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>

#include "hybrid/algebra/float_kernels.h"
#include "hybrid/algebra/matrix_product.h"
#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

constexpr int kRows = options::kShardSize;
constexpr int kNegatives = options::kNegatives;
// A row of scores holds the negatives, the target, and padding.
constexpr int kScores = kNegatives + kFloatLanes;

float* row_of(std::vector<float>& matrix, const int row, const int width) {
  return matrix.data() + std::ptrdiff_t{row} * width;
}

void clear(std::vector<float>& values) { std::fill(values.begin(), values.end(), 0); }

// Passes the state's derivatives back over a basket, and gives those of each of its embeddings.
DPPL_KERNEL void retreat(float* const by_state, float* const by_embedding, const int size) {
  const std::array<float, kAverages> kept = kept_shares(size);
  std::fill_n(by_embedding, kEmbedding, 0);
  for (std::ptrdiff_t k = 0; k < kAverages; ++k) {
    float* const average = by_state + k * kEmbedding;
    add_scaled(by_embedding, average, (1 - kept[k]) / static_cast<float>(size), kEmbedding);
    // The small term keeps a fast decay from reaching subnormal numbers.
    for (int j = 0; j < kEmbedding; j += kFloatLanes) {
      floats_at(average + j) = kept[k] * floats_at(average + j) + 1e-20F;
    }
  }
}

}  // namespace

SequenceGradient::SequenceGradient(const Corpus& corpus, const SequenceModel& model)
    : values(model.layout.size()),
      is_touched(values.size() / kEmbedding),
      corpus_(corpus),
      model_(model),
      forward_(kRows),
      backward_(kRows),
      negatives_(kNegatives),
      log_rates_(kNegatives),
      embeddings_(std::size_t{kNegatives} * kEmbedding),
      scores_(std::size_t{kRows} * kScores),
      transposed_(std::max(embeddings_.size(), SequenceLayout::kFromHidden)),
      basket_of_(model.layout.n_tokens, INT_MAX) {}

void SequenceGradient::add(const std::vector<Segment>& segments, Rng& rng) {
  const auto each_segment = [&](const auto& visit) {
    int row = 0;
    for (const Segment& segment : segments) {
      visit(segment, row);
      row += segment.end - segment.first;
    }
    return row;
  };
  const int n_rows =
      each_segment([&](const Segment& segment, const int row) { set_states(segment, row); });
  forward_.forward(model_.parameters);
  draw_negatives(rng);
  clear(scores_);
  clear(backward_.directions);
  add_product({scores_.data(), kScores}, {forward_.directions.data(), kEmbedding},
              {transposed_.data(), kNegatives},
              {round_up(n_rows, kTileRows), kNegatives, kEmbedding});
  each_segment([&](const Segment& segment, const int row) { score_segment(segment, row, rng); });
  std::fill(row_of(scores_, n_rows, kScores), row_of(scores_, kRows, kScores), 0);
  back_to_states();
  each_segment([&](const Segment& segment, const int row) { back_to_inputs(segment, row); });
}

float* SequenceGradient::touch(const std::size_t offset) {
  is_touched[offset / kEmbedding] = 1;
  return &values[offset];
}

int SequenceGradient::first_in_window(const Segment& segment) const {
  return std::max(segment.first - options::kSequenceWindow, corpus_.first_basket[segment.user]);
}

void SequenceGradient::set_states(const Segment& segment, const int row) {
  std::array<float, kState> state{};
  for (int basket = first_in_window(segment); basket + 1 < segment.end; ++basket) {
    advance(state.data(), corpus_.baskets[basket], model_);
    const int place = basket + 1 - segment.first;
    if (place >= 0)
      std::copy(state.begin(), state.end(), row_of(forward_.states, row + place, kState));
  }
}

// Systematic sampling, which varies less than independent draws.
void SequenceGradient::draw_negatives(Rng& rng) {
  const std::vector<double>& sums = corpus_.negative_sums;
  const double offset = rng.uniform();
  int token = 0;
  for (int k = 0; k < kNegatives; ++k) {
    const double point = (k + offset) / kNegatives;
    while (token + 1 < model_.layout.n_tokens && sums[token + 1] <= point) ++token;
    negatives_[k] = token;
    log_rates_[k] = static_cast<float>(std::log(kNegatives * (sums[token + 1] - sums[token])));
    std::copy_n(model_.parameters + model_.layout.output(token), kEmbedding,
                row_of(embeddings_, k, kEmbedding));
  }
  transpose_into(transposed_.data(), embeddings_.data(), kNegatives, kEmbedding);
}

// Turns the segment's scores into the loss's derivatives, and settles the targets' part.
void SequenceGradient::score_segment(const Segment& segment, int row, Rng& rng) {
  const auto mark_history = [&](const bool is_set) {
    for (int basket = corpus_.first_basket[segment.user]; basket < segment.end; ++basket) {
      for (const int token : corpus_.baskets[basket]) basket_of_[token] = is_set ? basket : INT_MAX;
    }
  };
  mark_history(true);
  std::vector<int> owned;
  for (int k = 0; k < kNegatives; ++k) {
    if (basket_of_[negatives_[k]] != INT_MAX) owned.push_back(k);
  }
  for (int basket = segment.first; basket < segment.end; ++basket, ++row) {
    const List tokens = corpus_.baskets[basket];
    const std::size_t target = model_.layout.output(tokens.item[rng.below(tokens.size)]);
    const float* const direction = row_of(forward_.directions, row, kEmbedding);
    float* const scores = row_of(scores_, row, kScores);
    run_vectorised<add_scaled>(scores, log_rates_.data(), -1.0F, kNegatives);
    for (const int k : owned) {
      if (basket_of_[negatives_[k]] <= basket) scores[k] = kImpossible;
    }
    std::fill(scores + kNegatives, scores + kScores, kImpossible);
    scores[kNegatives] = run_vectorised<dot>(direction, model_.parameters + target, kEmbedding);
    run_vectorised<take_softmax>(scores, kScores);
    scores[kNegatives] -= 1;
    run_vectorised<multiply>(scores, corpus_.weight[segment.user], kScores);
    run_vectorised<add_scaled>(touch(target), direction, scores[kNegatives], kEmbedding);
    run_vectorised<add_scaled>(row_of(backward_.directions, row, kEmbedding),
                               model_.parameters + target, scores[kNegatives], kEmbedding);
  }
  mark_history(false);
}

void SequenceGradient::back_to_states() {
  float* const by_direction = backward_.directions.data();
  float* const by_hidden = backward_.hidden.data();
  add_product({by_direction, kEmbedding}, {scores_.data(), kScores},
              {embeddings_.data(), kEmbedding}, {kRows, kEmbedding, kNegatives});
  clear(embeddings_);
  add_product({embeddings_.data(), kEmbedding}, {scores_.data(), 1, kScores},
              {forward_.directions.data(), kEmbedding}, {kNegatives, kEmbedding, kRows});
  for (int k = 0; k < kNegatives; ++k) {
    run_vectorised<add_scaled>(touch(model_.layout.output(negatives_[k])),
                               row_of(embeddings_, k, kEmbedding), 1.0F, kEmbedding);
  }
  for (int row = 1; row <= kRows; ++row) by_direction[row * kEmbedding - 1] = 0;

  std::fill_n(is_touched.begin(), SequenceLayout::kFirstToken / kEmbedding, 1);
  add_product({&values[SequenceLayout::kFromHidden], kEmbedding},
              {forward_.hidden.data(), 1, kSequenceHidden}, {by_direction, kEmbedding},
              {kSequenceHidden, kEmbedding, kRows});
  clear(backward_.hidden);
  transpose_into(transposed_.data(), model_.parameters + SequenceLayout::kFromHidden,
                 kSequenceHidden, kEmbedding);
  add_product({by_hidden, kSequenceHidden}, {by_direction, kEmbedding},
              {transposed_.data(), kSequenceHidden}, {kRows, kSequenceHidden, kEmbedding});
  run_vectorised<keep_where_positive>(by_hidden, forward_.hidden.data(), kRows * kSequenceHidden);

  add_product({&values[SequenceLayout::kToHidden], kSequenceHidden},
              {forward_.states.data(), 1, kState}, {by_hidden, kSequenceHidden},
              {kState, kSequenceHidden, kRows});
  for (int k = 0; k < kRows * kAverages; ++k) {
    std::copy_n(row_of(backward_.directions, k / kAverages, kEmbedding), kEmbedding,
                row_of(backward_.states, k, kEmbedding));
  }
  transpose_into(transposed_.data(), model_.parameters + SequenceLayout::kToHidden, kState,
                 kSequenceHidden);
  add_product({backward_.states.data(), kState}, {by_hidden, kSequenceHidden},
              {transposed_.data(), kState}, {kRows, kState, kSequenceHidden});
  for (int row = 1; row <= kRows; ++row) backward_.states[row * kState - 1] = 0;
}

void SequenceGradient::back_to_inputs(const Segment& segment, const int row) {
  std::array<float, kState> by_state{};
  std::array<float, kEmbedding> by_embedding{};
  for (int basket = segment.end - 2; basket >= first_in_window(segment); --basket) {
    const int place = basket + 1 - segment.first;
    if (place >= 0) {
      run_vectorised<add_scaled>(by_state.data(), row_of(backward_.states, row + place, kState),
                                 1.0F, kState);
    }
    const List tokens = corpus_.baskets[basket];
    run_vectorised<retreat>(by_state.data(), by_embedding.data(), tokens.size);
    for (const int token : tokens) {
      run_vectorised<add_scaled>(touch(model_.layout.input(token)), by_embedding.data(), 1.0F,
                                 kEmbedding);
    }
  }
}

}  // namespace dppl::hybrid
