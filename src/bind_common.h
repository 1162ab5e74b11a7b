#pragma once

#include <Rcpp.h>

#include <cstdint>
#include <functional>
#include <vector>

#include "common/job.h"
#include "common/lists.h"

// Conversions that several binding files share. R counts from 1 and the core from 0.
std::vector<int> from_one_based(SEXP values);
Rcpp::IntegerVector to_one_based(const std::vector<int>& values);

dppl::Orderings read_orderings_object(const Rcpp::List& x);

// A seed is a whole number below 2^53, held in a double.
inline std::uint64_t read_seed(const double seed) { return static_cast<std::uint64_t>(seed); }

// Runs the work off R's thread. Meanwhile it answers Ctrl-C, and passes the number of steps done to
// the R function `progress`, if there is one.
void run_interruptibly(const std::function<void(dppl::Job&)>& work, SEXP progress = R_NilValue);
