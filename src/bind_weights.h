#pragma once

#include <Rcpp.h>

#include "ccrm/model.h"

// The factorisation's draws, as R holds them. R has no single precision, so an integer matrix holds
// the bits of the weights, which halves a fit and keeps it portable.
dppl::ccrm::MatrixView view_floats(SEXP bits);

// NULL stands for no weights. The view lasts as long as `x`.
Rcpp::RObject write_weights(const dppl::ccrm::Weights& weights);
dppl::ccrm::WeightsView view_weights(SEXP x);

Rcpp::List write_parameters(const dppl::ccrm::Parameters& parameters);
dppl::ccrm::Parameters read_parameters(SEXP x);
