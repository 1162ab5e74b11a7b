#pragma once

#include <cmath>
#include <vector>

#include "ccrm/model.h"
#include "common/parallel/job.h"
#include "common/quantiles.h"

namespace dppl::ccrm {

using Draws = std::vector<WeightsView>;

inline double link_chance(const double rate) { return -std::expm1(-rate); }

struct LinkChance {
  double mean;
  Interval interval;
};

// Each pair's chance of a link over the draws, with the central interval that holds `level`.
std::vector<LinkChance> link_chances(const Draws& draws, const std::vector<Pair>& pairs,
                                     double level, int threads, const Job& job);

}  // namespace dppl::ccrm
