#pragma once

#include "common/parallel/execution_context.h"
#include "hybrid/algebra/square_matrix.h"

namespace dppl::hybrid {

// Both invert a symmetric positive-definite matrix in place, and read only its lower triangle.
void invert_small(SquareMatrix<double>& matrix);

constexpr int kInverseBlock = 96;
// The size is a multiple of kInverseBlock. It needs no BLAS, and the threads change no bit.
void invert_large(SquareMatrix<float>& matrix, const ExecutionContext& context);

}  // namespace dppl::hybrid
