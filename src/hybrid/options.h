#pragma once

#include <array>

// The constants that shape the recommender's results. A value is a judgement unless its comment
// derives it; vignettes/benchmarks.Rmd measures them together. Those that only R uses are
// `hybrid_options`. Saved coefficients depend on those of histories and of ranking features, so a
// change to one of these is a change of format.
namespace dppl::hybrid::options {

// Neighbours.

// The half-lives of a pair's count, in items between the two, by Relation.
constexpr std::array<double, 3> kNeighbourHalfLives{5, 10, 0.7};
// Pairs further apart would count less than 1/32, and are skipped to bound the time.
constexpr int kHalfLivesCounted = 5;
// Shrinks a rare item's rates, as if so many more users had it and took nothing around it.
constexpr double kNeighbourShrinkage = 5;
// An item keeps at most so many neighbours for each of its users. A rare item's further ones are
// noise, and would take most of the time and memory of a log with a long tail.
constexpr double kNeighboursPerUser = 20;
// A basket's pairs count 1 / sqrt(size + this) per side, so that large baskets do not dominate.
constexpr int kBasketSizeOffset = 3;
// A larger basket is sampled, which keeps the time linear in the entries.
constexpr int kMaxBasketSize = 256;

// Lateness.

// An entry's weight halves so many times from its history's end to its start.
constexpr double kLatenessHalfLives = 5;
// Shrinks lateness toward 0, as if the item had so many more entries of average weight.
constexpr double kLatenessPriorCount = 10;

// The calendar.

// Of an item's sales, in days.
constexpr std::array<double, 3> kSalesHalfLives{3, 12, 48};
// Recent sales are shrunk toward those of all time, which count as this share of them and as so
// many events more. So a log with few recent events falls back on popularity.
constexpr double kSalesPriorShare = 0.05;
constexpr double kSalesPriorCount = 100;
// So many recent bestsellers can be retrieved for that reason alone.
constexpr int kBestsellers = 1024;
// An item is no longer new after so many days. The cap also keeps the feature in its training range
// as a fit is updated.
constexpr float kMaxAge = 60;

// Re-orders.

// Shrinks an item's figures toward those of all items, as if it had so many more buyers.
constexpr double kReorderPriorCount = 10;
// What a user's own count of an item keeps per visit, and its half-lives in days.
constexpr std::array<double, 2> kVisitDecays{0.917, 0.707};
constexpr std::array<double, 2> kHabitHalfLives{30, 120};
// Added to a decayed count, so that an old purchase does not give an outlying logarithm.
constexpr float kHabitOffset = 0.03F;
// The ranker sees at most so many of a user's own items, which bounds its time and memory.
constexpr int kMaxReorders = 256;
// Validation reports on at most so many baskets, since it ranks all items again for each.
constexpr int kMaxScoredBaskets = 1200;

// The sequence model.

constexpr int kEmbeddingSize = 64;
// What each moving average keeps per item.
constexpr std::array<float, 4> kSequenceDecays{0, 0.6F, 0.87F, 0.96F};
constexpr int kSequenceHiddenUnits = 128;
// The baskets that a state looks back over. Earlier ones would weigh under 8% in any average.
constexpr int kSequenceWindow = 64;
// Training predicts so many consecutive baskets of a user at once, which share their window.
constexpr int kSegmentLength = 32;
// A step sums the gradients of a fixed number of shards, so the threads change no result.
constexpr int kShards = 4;
constexpr int kShardSize = 128;
constexpr int kNegatives = 128;
// Training makes so many passes, unless it reaches so many targets first.
constexpr double kSequenceEpochs = 6;
constexpr double kMaxSequenceTargets = 2e6;
// The share of that run which is added when the held-out events are let in.
constexpr double kRefiningShare = 0.15;
constexpr double kSequenceInitialScale = 0.05;
constexpr double kSequenceLearningRate = 0.012;
constexpr float kSequenceWeightDecay = 0.05F;
// This share of an item's popularity is added to its probability before the logarithm.
constexpr float kSequenceOffset = 0.02F;

// Latent features. They add little to the other signals, so EM gets a short, fixed run.

constexpr int kLatentIterations = 20;
// Added to every expected count, as a gamma prior would. It keeps every rate positive.
constexpr float kLatentPriorCount = 0.03F;

// Histories.

// In the view `kLast`, in items: short, so that the view differs from `kRecent`.
constexpr float kLastHalfLife = 1.5;
// Further back the weight is under 1e-6. It is set to 0, before it becomes a slow subnormal.
constexpr float kLastWindow = 30;

// Retrieval weights.

// A few weights need little data, so examples are sampled down to at most so many.
constexpr int kMaxRetrievalExamples = 1500;
constexpr int kRetrievalIterations = 50;
// Likelihood-ratio threshold against the bestsellers, in nats: p < 0.01 at 4 degrees of freedom.
constexpr double kMinPersonalGain = 7;
// Popularity's weight is divided by this. The likelihood overrates it, since it also explains the
// pairs that validation holds out, and the long tail, which the top of a list does not need.
constexpr double kPopularityDiscount = 3;

// Ranking features.

// These bring the features to similar spreads, so that one prior suits all their coefficients.
constexpr float kLatenessScale = 3;
constexpr float kRidgeScale = 2;
constexpr float kSquareScale = 0.25;
// Added to the latent lift, so that a lift near 0 does not give an outlying logarithm.
constexpr float kLatentLiftOffset = 0.1F;

// The conditional logit.

// Of cross-validation. A fold is also the unit of parallel work.
constexpr int kFolds = 8;
// Newton's method is slow on many features, and needs no more choices than this.
constexpr int kMaxLogitChoices = 4000;
// The precisions of the ranking's prior that cross-validation tries, strongest first.
constexpr std::array<double, 4> kPriorPrecisions{3000, 300, 30, 3};
// A weaker prior must gain so many held-out nats, so that noise favours the stronger one.
constexpr double kMinHeldOutGain = 2;
// Newton's method stops when a step promises fewer nats than this: the iterate is then within one
// posterior standard deviation of the mode. One more step follows.
constexpr double kNewtonTolerance = 0.5;
constexpr int kMaxNewtonSteps = 40;
// A step that does not raise the posterior is divided by this.
constexpr double kBacktrackingFactor = 3;

// The ranker's network.

// Each is trained without a part of the folds, and the ranker takes their mean.
constexpr int kNetworks = 4;
constexpr int kNetworkUnits = 16;
// With fewer choices, the logit has all that they can tell.
constexpr int kMinNetworkChoices = 500;
// Added to an input's variance, so that one that hardly varies in training is not magnified.
constexpr double kMinInputVariance = 0.01;
// The choices per step. With few choices it is smaller, so that an epoch has enough steps.
constexpr int kNetworkBatch = 32;
constexpr int kMinStepsPerEpoch = 100;
constexpr float kNetworkLearningRate = 0.01F;
constexpr float kNetworkWeightDecay = 0.05F;
// Training stops after kPatience epochs that add less than kMinEpochGain to the held-out gain.
constexpr int kMaxNetworkEpochs = 8;
constexpr int kPatience = 2;
constexpr double kMinEpochGain = 0.02;
// The networks are used if their held-out gain is at least so many standard errors.
constexpr double kMinNetworkZ = 2;

// Calibration.

// The prior on the inverse temperature has mean 1 and a standard deviation of about 0.3.
constexpr double kTemperaturePrecision = 10;
// A positive inverse temperature keeps the order of the ranking.
constexpr double kMinInverseTemperature = 0.1;
// The weakest of the ranking's priors: the probabilities of the shortlist and of a re-order have
// few coefficients.
constexpr double kCalibrationPrecision = kPriorPrecisions.back();

// Shrinkage toward a baseline.

// The baseline's shares of the score that are tried.
constexpr std::array<double, 6> kBaselineShares{0, 0.2, 0.4, 0.6, 0.8, 1};
// With fewer users a standard error is unreliable, and the likelihood alone decides.
constexpr int kMinShrinkageUsers = 30;
// A lead of so many standard errors settles the matter. Where the likelihood finds nothing
// personal, no less will do: with one, a few lucky hits on a small log cost up to a third of its
// NDCG.
constexpr double kDecisiveZ = 3;
// A smaller lead may be precise, and yet not carry over from the cut histories to whole ones.
constexpr double kDecisiveRatio = 1.05;
// With a larger relative standard error, NDCG could miss a gain that matters, and the likelihood
// decides. Trusting the likelihood everywhere lost 4% on a dense log, and trusting NDCG everywhere
// chose popularity on a sparse log where the ridge was three times as good.
constexpr double kMaxNdcgRelativeError = 0.02;

}  // namespace dppl::hybrid::options
