#pragma once

namespace dppl::mixture {

// Meila's variation of information, in nats, in time that is linear in the users. Labels count from
// 1, as in R, and none is skipped.
double variation_of_information(const int* a, const int* b, int n_users);

}  // namespace dppl::mixture
