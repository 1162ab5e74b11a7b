#pragma once

#include <Rcpp.h>

#include "ccrm/model/parameters.h"
#include "ccrm/model/weights.h"

// The factorisation's draws, as R holds them. A matrix of weights is an integer matrix of bits.
dppl::ccrm::MatrixView view_floats(SEXP bits);

// NULL stands for no weights. The view lasts as long as `x`.
Rcpp::RObject write_weights(const dppl::ccrm::Weights& weights);
dppl::ccrm::WeightsView view_weights(SEXP x);

// Numbers of users or items, of which there are n.
std::vector<int> read_numbers(SEXP numbers, Eigen::Index n);

Rcpp::List write_parameters(const dppl::ccrm::Parameters& parameters);
dppl::ccrm::Parameters read_parameters(SEXP x);
