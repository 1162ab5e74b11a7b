#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "common/parallel/job.h"
#include "common/parallel/parallel_for.h"

namespace dppl {

// The threads that a computation may use, and the job that can cancel it.
struct ExecutionContext {
  int threads;
  const Job& job;

  // Calls body(index, scratch) for each index below n. A thread gets its scratch from `make`.
  template <typename Make, typename Body>
  void for_each(const int n, const Make& make, const Body& body) const {
    const int step = std::clamp(n / 256, 1, 64);
    std::vector<std::optional<decltype(make())>> scratch(threads);
    parallel_for((n + step - 1) / step, threads, [&](const int unit, const int worker) {
      auto& slot = scratch[worker];
      auto& own = slot.has_value() ? *slot : slot.emplace(make());
      for (int index = unit * step; index < std::min(n, (unit + 1) * step); ++index) {
        job.checkpoint();
        body(index, own);
      }
    });
  }

  template <typename Body>
  void for_each(const int n, const Body& body) const {
    for_each(
        n, [] { return 0; }, [&](const int index, int /*scratch*/) { body(index); });
  }
};

}  // namespace dppl
