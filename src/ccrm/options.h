#pragma once

// The constants that shape the factorisation's results. A value is a judgement unless its comment
// derives it. Those that only R uses are `ccrm_options`, and those that users set are `Settings`.
namespace dppl::ccrm::options {

// The sampler's numerical range.

// Factors and base weights are clamped here, so that every link keeps a positive rate. The product
// of two factors is still a normal float.
constexpr float kMinFactor = 1e-15F;
constexpr double kMinBase = 1e-30;
// The priors are truncated at plus and minus these, on the log scale, to keep floats in range.
constexpr double kMaxLogShape = 8;
constexpr double kMaxLogInterest = 25;
// A gamma total of a tiny shape can underflow, and the sampler divides by it.
constexpr double kMinUserTotal = 1e-8;
// Above this rate a Poisson count is zero with probability under 1e-34, so the truncation is
// ignored. exp() of it is still a finite float.
constexpr float kMaxTruncatedRate = 80;

// Step sizes. They change how fast a chain mixes, and not its target.

// The optimal scale of a random walk on a normal target, in standard deviations.
constexpr double kRandomWalkScale = 2.4;
// A slice's initial width, in standard deviations: about the central 95% of a normal target.
constexpr double kSliceWidth = 4;
// The same for the scale of all base weights, over the root of the number of items. It is wider
// because that is only a rough guide to the precision.
constexpr double kBaseScaleSliceWidth = 12;

// The rank search.

// The share of the links held out, and the most of them, which bounds the time to score a run.
constexpr double kHeldOutShare = 0.1;
constexpr double kMaxHeldOutLinks = 1e5;
// The cost of a merge is estimated on about this many links.
constexpr double kMaxSampledLinks = 2e4;
// Held-out rates are mixed with this share of the rank-1 rate, so that no link near rate 0 decides.
constexpr double kRankOneShare = 0.2;
// A pilot run's warm-up, in multiples of `Settings::search_sweeps`. A random start needs more than
// a merged one, and most if the search is to compare ranks.
constexpr int kWarmupToLearnRank = 9;
constexpr int kWarmupForGivenRank = 3;
constexpr int kWarmupAfterMerge = 1;
// The sweeps that a pilot run averages, in the same unit.
constexpr int kAveragedRounds = 3;
// Prefer the lower of two ranks unless the higher leads by more standard errors than this.
constexpr double kMinZScore = 1.5;
// Above this rank, the search stops once each feature adds little. Real logs have many such
// features, and no peak worth finding.
constexpr int kMaxRankSearchedFully = 16;
// For a given rank, the search starts higher: merging mends a feature that was fitted twice, but
// nothing mends one that was missed.
constexpr int overfitted_rank(const int rank) { return rank + 4 + rank / 4; }
// A row without links starts as if it had this many, which keeps its weights positive.
constexpr double kMinStartDegree = 0.5;

// New users. The counts of iterations are fixed, so that the time is linear in the links. The tests
// check that they reproduce the fitted users' scores to within a tenth.
constexpr int kNewUserIterations = 12;
constexpr int kNewUserBaseIterations = 4;

}  // namespace dppl::ccrm::options
