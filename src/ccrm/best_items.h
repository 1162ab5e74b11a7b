#pragma once

#include <functional>
#include <vector>

#include "ccrm/predict.h"
#include "common/lists.h"
#include "common/top_n.h"

namespace dppl::ccrm {

// The weights, under a draw, of the user who has a list. Threads call it at once.
using UserWeights = std::function<Eigen::VectorXf(int list, int draw)>;

// For each list, the n candidates outside it with the highest mean chance of a link.
std::vector<std::vector<Scored>> best_items(const Draws& draws, const Lists& lists,
                                            const UserWeights& user_weights,
                                            std::vector<int> candidates, int n, int threads,
                                            const Job& job);

}  // namespace dppl::ccrm
