#pragma once

namespace dppl {

// One stretch of an MCMC run. Kept sweeps count from 1 across stretches, and those whose number a
// stride divides are stored: as a light draw, such as a partition, and as a snapshot of the
// weights.
struct Stretch {
  int warmup = 0;
  int n_before = 0;
  int n_kept = 0;
  int light_stride = 1;
  int snapshot_stride = 1;
};

}  // namespace dppl
