#include "common/parallel.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>

#include <RcppParallel.h>

namespace dppl {
namespace {

// Each worker takes the next free unit, which balances units of uneven size.
class UnitQueue : public RcppParallel::Worker {
 public:
  UnitQueue(const int n_units, const std::function<void(int, int)>& body)
      : n_units_(n_units), body_(body) {}

  void operator()(const std::size_t worker, const std::size_t /*end*/) override {
    try {
      for (int unit = next_++; unit < n_units_; unit = next_++) {
        body_(unit, static_cast<int>(worker));
      }
    } catch (...) {
      const std::lock_guard<std::mutex> lock(mutex_);
      next_ = n_units_;
      if (!failure_) failure_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  const int n_units_;
  const std::function<void(int, int)>& body_;
  std::atomic<int> next_{0};
  std::mutex mutex_;
  std::exception_ptr failure_;
};

}  // namespace

void parallel_for(const int n_units, const int threads, const std::function<void(int, int)>& body) {
  const int workers = std::min(threads, n_units);
  if (workers <= 1) {
    for (int unit = 0; unit < n_units; ++unit) body(unit, 0);
    return;
  }
  UnitQueue queue(n_units, body);
  RcppParallel::parallelFor(0, static_cast<std::size_t>(workers), queue, 1, workers);
  queue.rethrow();
}

}  // namespace dppl
