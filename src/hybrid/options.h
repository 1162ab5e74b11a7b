#pragma once

#include <array>

// The constants that shape the recommender's results. A value is a judgement unless its comment
// derives it; vignettes/benchmarks.Rmd measures them together. Those that only R uses are
// `hybrid_options`. Saved coefficients depend on those of histories and of ranking features, so a
// change to one of these is a change of format.
namespace dppl::hybrid::options {

// Neighbours.

// The half-lives of a pair's count, in items between the two.
constexpr int kTogetherHalfLife = 5;
constexpr int kAfterHalfLife = 10;
// Pairs further apart would count less than 1/32, and are skipped to bound the time.
constexpr int kHalfLivesCounted = 5;
// Shrinks a rare item's rates, as if so many more users had it and took nothing around it.
constexpr double kNeighbourShrinkage = 5;
// A basket's pairs count 1 / sqrt(size + this) per side, so that large baskets do not dominate.
constexpr int kBasketSizeOffset = 3;
// A larger basket is sampled, which keeps the time linear in the entries.
constexpr int kMaxBasketSize = 256;

// Latent features. The ablation finds that they add little, so EM gets a short, fixed run.

constexpr int kLatentIterations = 20;
// Added to every expected count, as a gamma prior would. It keeps every rate positive.
constexpr float kLatentPriorCount = 0.03F;

// Histories.

// In the view `kLast`, in items: short, so that the view differs from `kRecent`.
constexpr float kLastHalfLife = 1.5;
// Further back the weight is under 1e-6. It is set to 0, before it becomes a slow subnormal.
constexpr float kLastWindow = 30;

// Retrieval weights.

// Five weights need little data, so users are sampled down to about so many entries.
constexpr int kMaxRetrievalEntries = 30000;
constexpr int kRetrievalIterations = 50;
// Likelihood-ratio threshold against popularity alone, in nats: 4 degrees of freedom, p < 0.01.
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

// Calibration.

// The prior on the inverse temperature has mean 1 and a standard deviation of about 0.3.
constexpr double kTemperaturePrecision = 10;
// A positive inverse temperature keeps the order of the ranking.
constexpr double kMinInverseTemperature = 0.1;
// The weakest of the ranking's priors: the shortlist's probability has only six coefficients.
constexpr double kInShortlistPrecision = kPriorPrecisions.back();

// Shrinkage toward a baseline.

// The baseline's shares of the score that are tried.
constexpr std::array<double, 6> kBaselineShares{0, 0.2, 0.4, 0.6, 0.8, 1};
// With fewer users a standard error is unreliable, and the prior already keeps the ranking near the
// retrieval score.
constexpr int kMinShrinkageUsers = 30;
// With a larger relative standard error, NDCG could miss a gain that matters, and the likelihood
// decides. Trusting the likelihood everywhere lost 4% on a dense log, and trusting NDCG everywhere
// chose popularity on a sparse log where the ridge was three times as good.
constexpr double kMaxNdcgRelativeError = 0.02;

}  // namespace dppl::hybrid::options
