#pragma once

namespace dppl::mixture {

// The constants that shape the mixture's results, each with its reason. The sampler is exact for
// any values; they decide how fast it mixes and where it starts. Those that R needs are in
// `mixture_options`, and guards against rounding stand beside the arithmetic that they guard.
struct Options {
  // The exact sampler.

  // A list of many items that are each barely common still sticks to its component. It counts as
  // rare once its user's influence on their weights adds up to that on this many such items.
  static constexpr double kMaxCommonInfluence = 64;
  // Non-overlapping components that a rare list samples. With its own and a new component, they
  // fill two blocks of columns.
  static constexpr int kMaxNonOverlapping = 6;
  // A Gibbs scan would start about alpha components. Births and deaths get several attempts for
  // each of those, and at most as many as cost a small part of a sweep.
  static constexpr double kMinBirthAttempts = 8;
  static constexpr double kBirthAttemptsPerAlpha = 4;
  static constexpr double kMaxBirthAttempts = 200;
  // A half's weights in a split proposal shrink to the whole's by Jeffreys's pseudo-count.
  static constexpr double kSplitPriorCount = 0.5;

  // The search in warm-up.

  // Entries that each split or merge test samples. The second search runs on settled components,
  // and affords four times as many to find fainter groups.
  static constexpr int kQuickSampleEntries = 30'000;
  static constexpr int kThoroughSampleEntries = 120'000;
  static constexpr int kQuickRounds = 3;
  // Sweeps that let the components settle between splits and merges, and before the second search.
  static constexpr int kSweepsPerRound = 2;
  static constexpr int kSweepsBeforeSecondSearch = 20;
  // In a sample, a user counts as at least the entries that cost as much time, and as few enough
  // that long lists leave enough users to tell groups apart.
  static constexpr int kMinEntriesPerUser = 10;
  static constexpr int kMaxEntriesPerUser = 200;
  // Steps of stochastic EM for two halves: with shrinkage, and then under the model's own prior.
  static constexpr int kExploringSteps = 12;
  static constexpr int kSettlingSteps = 3;
  // The second try at a split starts from one user in this many, those with the rarest items.
  static constexpr int kUsersPerOutlier = 25;
  // Past this size, a component's items that one member alone lists are mostly noise.
  static constexpr int kSmallComponent = 20;

  // The answers.

  // Draws behind a weight's interval, which leaves about a dozen in each tail of a 95% one.
  static constexpr int kIntervalDraws = 500;
  // Up to this size, every item of the catalogue gets a weight of its own in each draw.
  static constexpr int kSmallCatalogue = 32;
};

}  // namespace dppl::mixture
