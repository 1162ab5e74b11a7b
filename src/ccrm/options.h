#pragma once

#include <cstddef>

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
// The widest step in (1 - sigma)^(-1/2) that stretches the base weights, over the same root.
constexpr double kStretchStep = 5;

// The Hamiltonian move. These too change only how fast a chain mixes.

// The leapfrog step is this over the fourth root of the cells, with so many added. About four
// trajectories in five are then accepted.
constexpr double kLeapfrogScale = 1.35;
constexpr double kFewCells = 300;
constexpr double kMaxTrajectoryLength = 8;
// A guide's standard deviation on the log scale. A wider one suits the values less well, and a
// narrower one holds them back.
constexpr double kGuideSd = 0.25;
// Masses, which give the parameters about the frequency of the fastest factors.
constexpr double kShapeMassPerRow = 0.5;
constexpr double kInterestMassPerShape = 0.4;
// The position that stays put when a feature's factors stretch: that of a cell with a few counts.
constexpr float kStretchPivot = 2;

// The search for features.

// Each search holds out one of so many folds of all pairs.
constexpr int kFolds = 10;
// It takes evenly spaced users with about this many links at most, which bounds its time.
constexpr double kMaxSearchedLinks = 2.5e5;
// The cost of a merge is estimated on about this many links.
constexpr std::size_t kMaxSampledLinks = 20'000;
// The iterations after each split or merge. Few links give a weak signal, which needs more.
constexpr int search_iterations(const std::size_t n_links) { return n_links < 50'000 ? 24 : 12; }
// The iterations on all links that end a search.
constexpr int kFinalIterations = 12;
// Those that make a start from random counts.
constexpr int kRandomIterations = 30;
// The prior count over the root of the rank: where it starts, and the range in which it is learned.
constexpr float kFirstPriorScale = 0.7F;
constexpr float kMinPriorScale = 0.35F;
constexpr float kMaxPriorScale = 1.4F;
// When a feature is split, a row with this many counts moves half as far as one with many.
constexpr float kAxisDamping = 5;
// Small data get more searches, and more rounds of regrouping in each: a budget over the links
// times the rank.
constexpr double kSearchBudget = 3e6;
constexpr double kRegroupingBudget = 1.5e6;
constexpr int kMaxRegroupings = 3;

// The choice of the rank.

// It uses as many folds as make up this many links.
constexpr double kValidatedLinks = 1e5;
// A higher rank must lead by this many standard errors. Each of its extra features must also add
// this share of what the lower rank gains over rank 1, since on a large log some small gain is
// significant at almost any rank.
constexpr double kMinZScore = 1.5;
constexpr double kMinGainPerFeature = 2.5e-3;
// A rank that trails by this many standard errors is out of the question.
constexpr double kDecisiveZScore = 4;
// Above this rank, the ranks tried are half as high again as each other.
constexpr int kMaxRankSearchedFully = 24;

// A row without links starts as if it had this many, which keeps its weights positive.
constexpr double kMinStartDegree = 0.5;

// New users. The counts of iterations are fixed, so that the time is linear in the links. The tests
// check that they reproduce the fitted users' scores to within a tenth.
constexpr int kNewUserIterations = 12;
constexpr int kNewUserBaseIterations = 4;

}  // namespace dppl::ccrm::options
