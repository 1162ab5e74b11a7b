#pragma once

#include <vector>

namespace dppl::mixture {

// The Hungarian algorithm: a column for each row, none twice, at the least total cost. There are at
// least as many columns as rows.
std::vector<int> match_rows(const std::vector<std::vector<double>>& cost);

}  // namespace dppl::mixture
