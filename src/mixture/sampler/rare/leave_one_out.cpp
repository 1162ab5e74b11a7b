#include "mixture/sampler/rare/leave_one_out.h"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "mixture/plackett_luce/statistics.h"

namespace dppl::mixture {

void LeaveOneOut::start_columns(const double own_time, const int current) {
  width_ = padded_width(candidates_.count());
  for (std::vector<double>* const values : {&pool_rate_, &pool_mean_, &pool_share_, &unlisted_mass_,
                                            &unlisted_in_pool_, &mean_rest_, &present_rest_}) {
    if (count_of(*values) != width_) values->resize(width_, 1);
  }
  for (int c = 0; c < candidates_.count(); ++c) {
    const ItemIndex::Totals& total = index_.totals[candidates_.component(c)];
    const double pooled = model_.n_items - total.n_cells;
    const double left_out = candidates_.component(c) == current ? own_time : 0;
    pool_rate_[c] = total.prior_rate + std::max(total.pool_exposure - left_out, 0.0);
    pool_mean_[c] = floored(beta_ / pool_rate_[c]);
    pool_share_[c] = floored(total.pool / std::max(pooled, 1.0));
    unlisted_mass_[c] = total.cell_mass;
    unlisted_in_pool_[c] = pooled - size_;
  }
  repeat_row(pool_mean_, size_, means_);
  repeat_row(pool_share_, size_, weights_);
}

void LeaveOneOut::gather(const List list, const ItemIndex::Hits& hits, const double* const times,
                         const int current) {
  size_ = list.size;
  if (count_of(row_numbers_) < size_) {
    own_offsets_.resize(size_);
    row_numbers_.resize(size_);
    std::iota(row_numbers_.begin(), row_numbers_.end(), 0);
  }
  const double own_time = visit_offsets(
      model_, list, times, [&](const int k, const double offset) { own_offsets_[k] = offset; });
  start_columns(own_time, current);

  const int stages = model_.n_stages(list);
  const double beta = beta_;
  const std::size_t width = width_;
  for (const auto& [entry, k] : hits) {
    const int c = candidates_.column(entry->component);
    if (c < 0) continue;
    // Arithmetic in place of a branch, which could not be predicted.
    const int is_current = entry->component == current ? 1 : 0;
    const double shape = beta + (entry->count - (k < stages ? is_current : 0));
    const double rate = pool_rate_[c] + (entry->offset - is_current * own_offsets_[k]);
    const double weight = entry->weight;
    const std::size_t place = k * width + c;
    means_[place] = floored(shape / floored(rate));
    weights_[place] = weight;
    unlisted_mass_[c] -= weight;
    unlisted_in_pool_[c] += 1;
  }

  for (int c = 0; c < candidates_.count(); ++c) {
    const bool all_cells_listed = unlisted_in_pool_[c] == model_.n_items - size_;
    unlisted_mass_[c] = all_cells_listed ? 0 : std::max(unlisted_mass_[c], 0.0);
    mean_rest_[c] = unlisted_mass_[c] + unlisted_in_pool_[c] * pool_mean_[c];
    present_rest_[c] = unlisted_mass_[c] + unlisted_in_pool_[c] * pool_share_[c];
  }
}

double LeaveOneOut::log_prob(const WeightArray& weights, const std::vector<double>& rest,
                             const std::vector<double>& prior, ComponentScores& scores) const {
  return scores.log_prob(
      model_, {weights.data(), width_}, {row_numbers_.data(), size_}, [&] { return rest.data(); },
      prior.data());
}

}  // namespace dppl::mixture
