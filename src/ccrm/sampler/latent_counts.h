#pragma once

#include <vector>

#include "ccrm/model/chain.h"

// The latent counts. Only links have any, so the zeros of the matrix are never touched.
namespace dppl::ccrm {

// Each link of a block of users gets a zero-truncated Poisson count at its rate, split over the
// features in proportion to gamma_ik w_jk. The users' cells become their counts.
void draw_counts(const Lists& links, Side& users, int block, const Side& items,
                 const std::vector<double>& user_shape, CountBuffer& count_buffer, Rng& rng);

// Once all users are done: the cells of a block of items become their counts.
void collect_counts(Side& items, int block, const std::vector<double>& item_shape,
                    std::vector<CountBuffer>& count_buffers, Rng& rng);

}  // namespace dppl::ccrm
