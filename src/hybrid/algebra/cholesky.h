#pragma once

#include <vector>

#include "hybrid/algebra/square_matrix.h"

// Both take a symmetric positive-definite matrix, read only its lower triangle, and throw if
// rounding has made it indefinite.
namespace dppl::hybrid {

std::vector<double> cholesky_solve(const SquareMatrix<double>& matrix,
                                   const std::vector<double>& right_side);

SquareMatrix<double> cholesky_inverse(const SquareMatrix<double>& matrix);

}  // namespace dppl::hybrid
