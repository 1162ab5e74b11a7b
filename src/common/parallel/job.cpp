#include "common/parallel/job.h"

#include <chrono>
#include <future>

namespace dppl {

void run_watched(const std::function<void(Job&)>& work,
                 const std::function<void(const Job&)>& watch) {
  Job job;
  std::future<void> result = std::async(std::launch::async, [&] { work(job); });
  try {
    while (result.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) watch(job);
  } catch (...) {
    job.cancel();
    result.wait();
    throw;
  }
  result.get();
}

}  // namespace dppl
