#pragma once

#include <functional>
#include <vector>

#include "ccrm/posterior/link_probabilities.h"
#include "common/lists.h"
#include "common/top_n.h"

namespace dppl::ccrm {

// The weights, under a draw, of a list's user. Several threads call it at once.
using UserWeights = std::function<Eigen::VectorXf(int list, int draw)>;

// For each list, the n candidates outside it with the highest mean probability of a link.
std::vector<std::vector<Scored>> top_items(const Draws& draws, const Lists& lists,
                                           const UserWeights& user_weights,
                                           std::vector<int> candidates, int n,
                                           const ExecutionContext& context);

}  // namespace dppl::ccrm
