#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/job.h"
#include "mixture/list_sampler.h"

namespace dppl {

// Writes each user's list, of the user's length and from the user's cluster, one after the other.
void simulate_lists(std::vector<ListSampler>& clusters, const std::vector<int>& cluster_of_user,
                    const std::vector<int>& lengths, std::uint64_t seed, int threads,
                    const Job& job, double* items);

}  // namespace dppl
