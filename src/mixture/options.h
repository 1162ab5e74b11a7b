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

  // A split or merge takes time by the user, so counted rows limit it to about the cost of a sweep.
  static constexpr int kMaxSplitUsers = 10'000;
  static constexpr double kMaxSplitUsersPerList = 4;

  // The Hamiltonian move.

  // Components that it moves. On real ballots, twice as many or half as many give about the same
  // effective draws per second.
  static constexpr int kMaxMoved = 128;
  // Its length, over the square root of the number of users, so that a share or a log weight can
  // move by as much in any data. Over five or six items, where the components are barely
  // identified, a seventh of this gave a fifth to a thirtieth of the effective draws per second.
  static constexpr double kTrajectoryLength = 0.4;
  // Varied lists identify the components better, and a move then turns back sooner. On ballots with
  // 75,000 distinct beginnings, 36 steps went no further than 12. So the steps times the beginnings
  // are limited, within these bounds on the steps.
  static constexpr double kMaxNodeSteps = 6e5;
  static constexpr int kMinStepLimit = 10;
  static constexpr int kMaxLeapfrogSteps = 200;
  // Positions are scaled to a standard deviation of 1 or more, where steps up to 2 are stable.
  static constexpr double kFirstLeapfrogStep = 0.8;
  static constexpr double kMinLeapfrogStep = 0.02;
  // Just above the optimum of 0.65 (Beskos et al. 2013), since components grow after warm-up.
  static constexpr double kTargetAcceptance = 0.75;
  // Each move's step is up to this much shorter, so that no direction is in resonance.
  static constexpr double kStepJitter = 0.3;
  // The anchor's choices give a small component's log weights about this precision.
  static constexpr double kMinPrecision = 2;
  // Gibbs steps lose about the share of information that the labels hold. Below this probability of
  // a label changing, that is too little to pay for gradients.
  static constexpr double kMinLabelUncertainty = 0.15;
  // With this many users a list, the latent times pin the weights, and gradients cost little.
  static constexpr double kAgreeingUsers = 50;
  // Past this many items in common lists, lists share too few beginnings.
  static constexpr int kMaxDenseItems = 256;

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

  // If the search finds this many components, and they overlap, the chain starts from a multiple of
  // them. On real ballots it settles at four to seven times as many, and sooner from above.
  static constexpr int kManyComponents = 8;
  static constexpr int kStartingMultiple = 7;
  static constexpr int kMaxStartingComponents = 640;

  // The search of a finite mixture's modes.

  // With this momentum, a step goes about five times as far as a plain one in EM's slow directions.
  static constexpr int kEmSteps = 60;
  static constexpr double kEmMomentum = 0.8;
  // With eight components on real ballots, about one random start in twelve finds the best mode.
  static constexpr int kClimbsPerComponent = 8;
  // In the units of a sweep's cost: a few seconds a chain.
  static constexpr double kMaxSearchCost = 5e9;
  // Past this, the modes are too many to search, and too close to matter.
  static constexpr int kMaxSearchedComponents = 32;

  // Several lists per user.

  // Components from the prior that each user may start. They are drawn anew whenever the users
  // since have had this many cells for each item, which keeps them to a small part of a sweep.
  static constexpr int kAuxiliaryComponents = 2;
  static constexpr int kCellsPerAuxiliaryWeight = 100;
  // The search starts from more components than a survey has segments, within a bound on memory.
  static constexpr int kPanelStartingComponents = 100;
  static constexpr int kUsersPerStartingComponent = 10;
  static constexpr int kMaxStartingWeights = 2'000'000;
  // Sweeps that fit the weights to given labels, and then those that let the groups form.
  static constexpr int kPanelFittingSweeps = 6;
  static constexpr int kPanelSearchSweeps = 20;
  // Rounds then follow while components still empty. Each dissolves those of a few users.
  static constexpr int kMaxPanelRounds = 25;
  static constexpr int kSweepsPerPanelRound = 8;
  static constexpr int kMaxDissolvedUsers = 3;
  // The first rounds also halve components of this many times the median user's.
  static constexpr int kHalvingRounds = 3;
  static constexpr double kLargeComponentRatio = 1.5;

  // The clusters.

  // A cluster whose share varies by more than this part of its mean comes and goes between draws.
  // Half of one true group, or a set of strays, has about 1 or more.
  static constexpr double kMaxShareSpread = 0.85;
  // A cluster that has under this part of its mean share in one chain would not replicate.
  static constexpr double kMinChainShare = 0.5;
  // Within this part of either limit, the choice is not clear.
  static constexpr double kSpreadMargin = 0.1;
  // Groups whose square-root weights are closer than this have a Bhattacharyya coefficient over
  // 0.98.
  // A large group with rare items in its lists may have two such components, which differ in noise.
  static constexpr double kMinDistance = 0.2;
  // One user with a list like no other is no group.
  static constexpr double kMinClusterUsers = 1.5;
  // Distances between groups, in standard deviations along the line that joins them. The halves of
  // a uniform cloud are 2.4 apart, and real blocs with a valley between them up to about 5. Groups
  // that are each one component in most draws need only be further apart than such halves.
  static constexpr double kMinGroupSeparation = 6;
  static constexpr double kMinComponentSeparation = 3;
  static constexpr double kMinPurity = 0.8;
  static constexpr int kMaxDistinctGroups = 2000;
  // More than a dozen clusters cannot be read, unless they are distinct groups.
  static constexpr int kMaxChosenClusters = 12;
  // A cluster that explains less than this part of what the first split does is a detail, and its
  // elbow is mostly noise.
  static constexpr double kMinRelativeGain = 0.125;
  // In jackknife standard errors.
  static constexpr double kClearLead = 2.5;
  // The effort of grouping, set so that it takes a fraction of a second.
  static constexpr double kGroupingCost = 1e8;
  static constexpr double kPooledCoordinates = 5e5;
  static constexpr int kSampledPoints = 1500;
  static constexpr int kKMeansStarts = 12;
  static constexpr int kKMeansFinalists = 2;
  static constexpr int kMatchingSteps = 10;
  // The weights of each cluster that the diagnostics watch: those that summary() shows.
  static constexpr int kLeadingItems = 3;

  // The regression of membership on covariates. A factor's columns differ by 1 between levels, and
  // a number's have a standard deviation of one half, so effects are log odds on like scales.

  static constexpr double kGlobalEffectScale = 0.2;
  static constexpr double kMinEffectScale = 0.01;
  static constexpr double kMaxEffectScale = 5;
  // Around the snapshot's own shares.
  static constexpr double kInterceptScale = 2.5;
  // Each sweep gives a nearly independent draw, so a few forget the snapshot before.
  static constexpr int kRegressionWarmup = 50;
  static constexpr int kDiscardedPerSnapshot = 3;
  static constexpr int kSweepsPerInformation = 10;
  static constexpr double kRegressionAcceptance = 0.85;
  static constexpr int kMaxRegressionSteps = 20;
  // Moves of a prior scale in each sweep, which then cost about as much as its Hamiltonian move.
  static constexpr int kMaxRescalings = 4;
  static constexpr double kRescalingStep = 1;

  // The answers.

  // Draws of each user's cluster and weights. Users with few entries get more, since theirs are
  // less certain and cost less.
  static constexpr int kUserDraws = 256;
  static constexpr int kMaxUserDraws = 1024;
  static constexpr double kUserEntries = 25'000;
  // Sweeps that a user's personal weights take to forget their start.
  static constexpr int kUserWarmup = 50;
  // Particles behind the probability of a user's lists, with personal weights.
  static constexpr int kParticles = 1024;
  // Entries of simulated rankings behind the probabilities of ranks. For ten items, that leaves a
  // standard error of at most 0.0007. Exact sums are used where they take no more steps than this.
  static constexpr double kSimulatedRankEntries = 5e6;
  static constexpr double kMaxExactRankSteps = 1e8;
  // Each weight's rank is among this many leading items, or among all that are asked for.
  static constexpr int kRankedItems = 1000;

  // Draws behind a weight's interval, which leaves about a dozen in each tail of a 95% one.
  static constexpr int kIntervalDraws = 500;
  // Up to this size, every item of the catalogue gets a weight of its own in each draw.
  static constexpr int kSmallCatalogue = 32;
  // Coordinates of a sketch. Hashing then gets squared distances right to about an eighth.
  static constexpr int kSketchSize = 128;
  // The heaviest items that a sketch of a larger catalogue names for each component.
  static constexpr int kSketchItems = 16;
};

}  // namespace dppl::mixture
