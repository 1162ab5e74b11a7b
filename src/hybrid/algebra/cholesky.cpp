#include "hybrid/algebra/cholesky.h"

#include <stdexcept>

#include <Eigen/Cholesky>

namespace dppl::hybrid {
namespace {

// Overwrites the columns of `right_sides` with the solutions.
void solve_in_place(const SquareMatrix<double>& matrix, double* const right_sides,
                    const int n_columns) {
  // Eigen reads by columns, so it sees the transpose.
  const Eigen::LLT<Eigen::MatrixXd> factor(
      Eigen::MatrixXd::Map(matrix[0], matrix.size, matrix.size).transpose());
  if (factor.info() != Eigen::Success) {
    throw std::runtime_error("A matrix is too close to singular to invert.");
  }
  factor.solveInPlace(Eigen::MatrixXd::Map(right_sides, matrix.size, n_columns));
}

}  // namespace

std::vector<double> cholesky_solve(const SquareMatrix<double>& matrix,
                                   const std::vector<double>& right_side) {
  std::vector<double> solution = right_side;
  solve_in_place(matrix, solution.data(), 1);
  return solution;
}

SquareMatrix<double> cholesky_inverse(const SquareMatrix<double>& matrix) {
  SquareMatrix<double> inverse(matrix.size);
  for (int k = 0; k < matrix.size; ++k) inverse[k][k] = 1;
  solve_in_place(matrix, inverse[0], matrix.size);
  return inverse;
}

}  // namespace dppl::hybrid
