#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>

namespace dppl {

struct Cancelled : std::exception {};

// What a long computation shares with the thread that watches it.
class Job {
 public:
  // Throws Cancelled once the job is cancelled. Long loops call it every few milliseconds or less.
  void checkpoint() const {
    if (cancelled_.load(std::memory_order_relaxed)) throw Cancelled();
  }
  void cancel() { cancelled_ = true; }
  void count_step() { ++steps_; }
  std::int64_t steps() const { return steps_; }

 private:
  std::atomic<bool> cancelled_{false};
  std::atomic<std::int64_t> steps_{0};
};

// Runs `work` on another thread, while the calling thread runs `watch` ten times a second.
// If `watch` throws, the work is cancelled. Either one's exception reaches the caller.
void run_watched(const std::function<void(Job&)>& work,
                 const std::function<void(const Job&)>& watch);

}  // namespace dppl
