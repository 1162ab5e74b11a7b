#pragma once

#include <vector>

#include "mixture/model/weight_table.h"
#include "mixture/sampler/chain.h"

namespace dppl::mixture {

struct CommonLabels {
  std::vector<Members> members;  // By column of the table, with the lists in order.
  double log_likelihood = 0;     // Of all users with common lists.
};

// Gives `n_drawn[list]` users of each common list a column of the table, in proportion to its
// intensity times the list's probability there.
CommonLabels draw_common_labels(Chain& chain, const WeightTable& table,
                                std::vector<double> intensities, const std::vector<int>& n_drawn);

}  // namespace dppl::mixture
