#pragma once

#include <vector>

#include "ccrm/model/links.h"
#include "ccrm/model/parameters.h"
#include "ccrm/model/weights.h"
#include "common/parallel/job.h"

namespace dppl::ccrm {

// Merges features down to `rank`, each time the two whose merger changes the rates least. `links`
// is a sample of the links that the weights were fitted to.
void merge_features(Weights& weights, Parameters& parameters, int rank,
                    const std::vector<Pair>& links, const Job& job);

}  // namespace dppl::ccrm
