#pragma once

namespace dppl {

// The sweeps that a chain makes before control returns to R. Kept sweeps count from 1 across
// batches. Those whose number `draw_stride` divides store a small draw, such as a partition, and
// those whose number `snapshot_stride` divides store the weights too.
struct SweepBatch {
  int warmup = 0;
  int n_before = 0;
  int n_kept = 0;
  int draw_stride = 1;
  int snapshot_stride = 1;
  // Will the kept sweeps be discarded too? They are then only stored in case of an interrupt.
  bool is_provisional = false;
};

}  // namespace dppl
