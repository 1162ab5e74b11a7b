#pragma once

#include <vector>

#include "common/lists.h"
#include "common/random/rng.h"
#include "hybrid/sequence/model.h"
#include "hybrid/signals/events.h"

namespace dppl::hybrid {

// Consecutive baskets of one user, each of which is to be predicted from those before it.
struct Segment {
  int user;
  int first;
  int end;
};

// The histories as the sequence model learns from them: baskets of tokens, without other items.
struct Corpus {
  // No user has an item twice.
  Corpus(const Events& events, const SequenceModel& model);

  // Every basket but each user's first is in one segment. They come in random order.
  std::vector<Segment> draw_segments(Rng& rng) const;

  Lists baskets;
  std::vector<int> first_basket;  // By user, and the total at the end.
  std::vector<float> weight;      // By user, relative to the mean.
  std::vector<double> counts;     // By token. Each has one more than it was seen.
  // The running sums of the probabilities with which tokens are drawn as negatives, from 0 to 1.
  std::vector<double> negative_sums;
};

}  // namespace dppl::hybrid
