#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/job.h"
#include "common/sweep_batch.h"
#include "mixture/model/labels.h"
#include "mixture/model/sketch.h"
#include "mixture/model/snapshot.h"
#include "mixture/model/state.h"

// A batch of one chain's sweeps, and what is stored of them.
namespace dppl::mixture {

// A chain at rest, in the caller's numbers of users and items.
struct StoredChain {
  Snapshot snapshot;  // Without components, the chain first searches for a start.
  Labels labels;      // Empty, or where that search starts.
  std::vector<int> order;
  Tuning tuning;
  std::vector<double> factors;
};

struct Batch : SweepBatch {
  int sketch_stride = 1;
};

struct ChainOutput {
  // By kept sweep.
  std::vector<double> log_likelihood;
  std::vector<int> n_components;
  std::vector<double> alpha;
  std::vector<double> beta;
  std::vector<PanelParameters> panel;

  // The stored draws, but for the last sweep's, which are those of the end.
  std::vector<Labels> labels;
  std::vector<Sketch> sketches;
  std::vector<Snapshot> snapshots;
  StoredChain end;
  Sketch end_sketch;

  double sweep_cost = 0;  // Roughly in nanoseconds, but counted, so that a seed fixes it.
};

// What a batch asks of a chain that has been started.
class Sampler {
 public:
  Sampler() = default;
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;
  Sampler(Sampler&&) = delete;
  Sampler& operator=(Sampler&&) = delete;
  virtual ~Sampler() = default;

  // Returns the log-likelihood.
  virtual double sweep(bool is_warmup) = 0;
  // Brings the components' counts and exposures up to date, if sweeps do not.
  virtual void pause() {}
  virtual State& state() = 0;
  virtual Labels labels(Rng& rng) const = 0;
  // Roughly in nanoseconds.
  virtual double sweep_cost() = 0;
};

// How a sampler's items relate to the caller's, of which `n_known` have labels.
struct Catalogue {
  const PlackettLuce& model;
  const std::vector<int>& source_item;
  int n_known;
};

// The parts of a stored chain that every sampler reads alike. The cells keep the caller's items.
State restore_state(StoredChain& stored, int max_components);

// Counts each sweep as a step of the job.
ChainOutput run_batch(Sampler& sampler, const Catalogue& catalogue, const Batch& batch,
                      std::uint64_t seed, Job& job);

}  // namespace dppl::mixture
