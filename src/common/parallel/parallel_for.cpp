#include "common/parallel/parallel_for.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <vector>

#include <RcppParallel.h>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace dppl {
namespace {

#ifdef _WIN32
bool is_forked_child() { return false; }
#else
const pid_t kLoadingProcess = getpid();
bool is_forked_child() { return getpid() != kLoadingProcess; }
#endif

// Each worker starts on its own range of the units, so that loops over the same data find it in the
// same cache. It then helps with the others' ranges, which balances units of uneven size.
class UnitQueue : public RcppParallel::Worker {
 public:
  UnitQueue(const int n_units, const int n_workers, const std::function<void(int, int)>& body)
      : ranges_(n_workers), body_(body) {
    for (std::int64_t i = 0; i < n_workers; ++i) {
      ranges_[i].next = static_cast<int>(n_units * i / n_workers);
      ranges_[i].end = static_cast<int>(n_units * (i + 1) / n_workers);
    }
  }

  void operator()(const std::size_t worker, const std::size_t /*end*/) override {
    try {
      for (std::size_t i = 0; i < ranges_.size(); ++i) {
        Range& range = ranges_[(worker + i) % ranges_.size()];
        for (int unit = range.next++; unit < range.end; unit = range.next++) {
          body_(unit, static_cast<int>(worker));
        }
      }
    } catch (...) {
      const std::lock_guard<std::mutex> lock(mutex_);
      for (Range& range : ranges_) range.next = range.end;
      if (!failure_) failure_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct alignas(64) Range {
    std::atomic<int> next{0};
    int end = 0;
  };

  std::vector<Range> ranges_;
  const std::function<void(int, int)>& body_;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

}  // namespace

void parallel_for(const int n_units, const int threads, const std::function<void(int, int)>& body) {
  const int workers = std::min(threads, n_units);
  // TBB does not support use after a fork, as by parallel::mclapply().
  if (workers <= 1 || is_forked_child()) {
    for (int unit = 0; unit < n_units; ++unit) body(unit, 0);
    return;
  }
  UnitQueue queue(n_units, workers, body);
  RcppParallel::parallelFor(0, static_cast<std::size_t>(workers), queue, 1, workers);
  queue.rethrow();
}

}  // namespace dppl
