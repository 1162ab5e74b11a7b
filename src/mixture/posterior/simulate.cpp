#include "mixture/posterior/simulate.h"

#include <cstddef>
#include <numeric>

#include "common/lists.h"
#include "common/parallel/parallel_for.h"

namespace dppl::mixture {

void simulate_lists(std::vector<ListSampler>& components, const std::vector<int>& component_of_user,
                    const std::vector<int>& lengths, const std::uint64_t seed, const int threads,
                    const Job& job, double* const items) {
  std::vector<std::size_t> start(lengths.size());
  std::exclusive_scan(lengths.begin(), lengths.end(), start.begin(), std::size_t{0});
  std::vector<std::vector<int>> members(components.size());
  for (int user = 0; user < count_of(lengths); ++user)
    members[component_of_user[user]].push_back(user);
  parallel_for(count_of(components), threads, [&](const int c, int /*worker*/) {
    Rng rng(seed, c);
    for (const int user : members[c]) {
      job.checkpoint();
      components[c].draw(lengths[user], items + start[user], rng);
    }
  });
}

}  // namespace dppl::mixture
