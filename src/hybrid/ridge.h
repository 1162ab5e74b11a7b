#pragma once

#include <vector>

#include "hybrid/baskets.h"
#include "hybrid/work.h"

namespace dppl::hybrid {

// Regresses owning each of the first `size` items on owning the others, with a ridge penalty
// (EASE, Steck 2019). Row l holds l's weight in each regression, and has round_up(size) columns.
std::vector<float> fit_ridge(const Baskets& baskets, int size, double penalty, const Work& work);

}  // namespace dppl::hybrid
