#pragma once

#include <functional>

namespace dppl {

// Calls body(unit, worker) for each unit in 0, ..., n_units - 1. `worker` is below `threads`, and
// no two calls that overlap share it, so it can index scratch space. The first exception stops
// the loop and is thrown again here. In a forked child, the loop is serial.
void parallel_for(int n_units, int threads, const std::function<void(int, int)>& body);

}  // namespace dppl
