#pragma once

#include <cstdint>
#include <vector>

#include "common/parallel/job.h"
#include "mixture/plackett_luce/list_sampler.h"

namespace dppl::mixture {

// Writes each user's list, of the user's length and from the user's component, one after the other.
void simulate_lists(std::vector<ListSampler>& components, const std::vector<int>& component_of_user,
                    const std::vector<int>& lengths, std::uint64_t seed, int threads,
                    const Job& job, double* items);

}  // namespace dppl::mixture
