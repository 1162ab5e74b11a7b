#pragma once

#include <cstddef>
#include <vector>

#include "common/random/rng.h"
#include "hybrid/sequence/corpus.h"
#include "hybrid/sequence/model.h"

namespace dppl::hybrid {

// The gradient of the sequence model's loss on some segments. The loss is the cross-entropy of one
// item of each basket among the items that the user lacked, whose total is estimated from a sample
// of negatives.
class SequenceGradient {
 public:
  SequenceGradient(const Corpus& corpus, const SequenceModel& model);

  // Adds to `values`. The segments hold at most options::kShardSize baskets.
  void add(const std::vector<Segment>& segments, Rng& rng);

  std::vector<float> values;
  // For each kEmbedding values, whether any was added to. The caller clears both.
  std::vector<char> is_touched;

 private:
  float* touch(std::size_t offset);
  int first_in_window(const Segment& segment) const;
  void set_states(const Segment& segment, int row);
  void draw_negatives(Rng& rng);
  void score_segment(const Segment& segment, int row, Rng& rng);
  void back_to_states();
  void back_to_inputs(const Segment& segment, int row);

  const Corpus& corpus_;
  const SequenceModel& model_;
  Activations forward_;
  Activations backward_;  // The loss's derivatives by the same values.
  std::vector<int> negatives_;
  std::vector<float> log_rates_;   // Of drawing each negative.
  std::vector<float> embeddings_;  // The negatives' output embeddings, and later their gradient.
  std::vector<float> scores_;      // Rows by negatives, and later their derivatives.
  std::vector<float> transposed_;
  std::vector<int> basket_of_;  // By token: where the present user has it, or INT_MAX.
};

}  // namespace dppl::hybrid
