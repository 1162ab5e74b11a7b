#pragma once

#include "common/parallel/execution_context.h"
#include "hybrid/algebra/square_matrix.h"

namespace dppl::hybrid {

constexpr int kInverseBlock = 96;

// Inverts a symmetric positive-definite matrix in place, from its lower triangle. The size is a
// multiple of kInverseBlock. Unlike Eigen's, it uses the threads and AVX2, and can be interrupted.
// The result does not depend on the threads.
void invert_by_blocks(SquareMatrix<float>& matrix, const ExecutionContext& context);

}  // namespace dppl::hybrid
