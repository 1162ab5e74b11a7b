#pragma once

namespace dppl::mixture {

// The regression's likelihood, with the users' clusters summed out. Matrices are stored by column.
// Their rows are a multiple of four, so that vector instructions can run down them.
struct RegressionLikelihood {
  int n_rows;
  int n_columns;
  int n_clusters;
  const double* x;            // Rows by columns.
  const double* counts;       // By row.
  const double* shares;       // By cluster.
  const double* likelihoods;  // Rows by clusters.

  // Returns the log-likelihood. `posterior` gets the memberships given lists and covariates, and
  // `residuals` what the lists add to those given covariates alone. Both are rows by clusters.
  double evaluate(const double* coefficients, double* gradient, double* posterior,
                  double* residuals) const;
};

}  // namespace dppl::mixture
