#include "mixture/leave_out.h"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "mixture/tally.h"

namespace dppl {

void LeaveOut::start_lanes(const double own_time, const int home) {
  lanes_ = padded_lanes(candidates_.count());
  for (std::vector<double>* const values : {&pool_rate_, &pool_mean_, &pool_share_, &unlisted_mass_,
                                            &unlisted_in_pool_, &mean_rest_, &present_rest_}) {
    if (count_of(*values) != lanes_) values->resize(lanes_, 1);
  }
  for (int c = 0; c < candidates_.count(); ++c) {
    const ItemIndex::Totals& total = index_.totals[candidates_.cluster(c)];
    const double pooled = catalogue_.n_items - total.n_cells;
    const double left_out = candidates_.cluster(c) == home ? own_time : 0;
    pool_rate_[c] = total.unit + std::max(total.pool_exposure - left_out, 0.0);
    pool_mean_[c] = floored(beta_ / pool_rate_[c]);
    pool_share_[c] = floored(total.pool / std::max(pooled, 1.0));
    unlisted_mass_[c] = total.cell_mass;
    unlisted_in_pool_[c] = pooled - size_;
  }
  repeat_row(pool_mean_, size_, means_);
  repeat_row(pool_share_, size_, weights_);
}

void LeaveOut::gather(const List list, const ItemIndex::Hits& hits, const double* const gaps,
                      const int home) {
  size_ = list.size;
  if (count_of(row_numbers_) < size_) {
    own_offsets_.resize(size_);
    row_numbers_.resize(size_);
    std::iota(row_numbers_.begin(), row_numbers_.end(), 0);
  }
  const double own_time = visit_offsets(
      catalogue_, list, gaps, [&](const int k, const double offset) { own_offsets_[k] = offset; });
  start_lanes(own_time, home);

  const int stages = catalogue_.stages(list);
  const double beta = beta_;
  const std::size_t lanes = lanes_;
  for (const auto& [entry, k] : hits) {
    const int c = candidates_.lane(entry->cluster);
    if (c < 0) continue;
    // Arithmetic in place of a branch, which would be a coin toss.
    const int is_home = entry->cluster == home ? 1 : 0;
    const double shape = beta + (entry->picks - (k < stages ? is_home : 0));
    const double rate = pool_rate_[c] + (entry->offset - is_home * own_offsets_[k]);
    const double weight = entry->weight;
    const std::size_t place = k * lanes + c;
    means_[place] = floored(shape / floored(rate));
    weights_[place] = weight;
    unlisted_mass_[c] -= weight;
    unlisted_in_pool_[c] += 1;
  }

  for (int c = 0; c < candidates_.count(); ++c) {
    const bool all_cells_listed = unlisted_in_pool_[c] == catalogue_.n_items - size_;
    unlisted_mass_[c] = all_cells_listed ? 0 : std::max(unlisted_mass_[c], 0.0);
    mean_rest_[c] = unlisted_mass_[c] + unlisted_in_pool_[c] * pool_mean_[c];
    present_rest_[c] = unlisted_mass_[c] + unlisted_in_pool_[c] * pool_share_[c];
  }
}

double LeaveOut::weigh(const LaneValues& weights, const std::vector<double>& rest,
                       const std::vector<double>& prior, LaneScores& scores) const {
  const LaneRows rows{weights.data(), lanes_};
  if (catalogue_.subsets && size_ > 0) {
    return scores.weigh(rows, {row_numbers_.data(), size_ - 1}, rows[size_ - 1], prior.data());
  }
  return scores.weigh(rows, {row_numbers_.data(), size_}, rest.data(), prior.data());
}

}  // namespace dppl
