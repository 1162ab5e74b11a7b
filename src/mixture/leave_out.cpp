#include "mixture/leave_out.h"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "mixture/tally.h"

namespace dppl {

void LeaveOut::start_lanes(const ItemIndex& index, const Catalogue& catalogue, const double beta,
                           const double own_time, const int home) {
  lanes_ = padded_lanes(count_of(index.totals));
  for (std::vector<double>* const values : {&pool_rate_, &pool_mean_, &pool_share_, &unlisted_mass_,
                                            &unlisted_in_pool_, &mean_rest_, &present_rest_}) {
    values->resize(lanes_, 1);
  }
  for (int c = 0; c < count_of(index.totals); ++c) {
    const ItemIndex::Totals& total = index.totals[c];
    const double pooled = catalogue.n_items - total.n_cells;
    pool_rate_[c] = total.unit + std::max(total.pool_exposure - (c == home ? own_time : 0), 0.0);
    pool_mean_[c] = floored(beta / pool_rate_[c]);
    pool_share_[c] = floored(total.pool / std::max(pooled, 1.0));
    unlisted_mass_[c] = total.cell_mass;
    unlisted_in_pool_[c] = pooled - size_;
  }
  repeat_row(pool_mean_, size_, means_);
  repeat_row(pool_share_, size_, weights_);
}

void LeaveOut::gather(const ItemIndex& index, const Catalogue& catalogue, const double beta,
                      const List list, const double* const gaps, const int home,
                      const int* const end_of_lists) {
  subsets_ = catalogue.subsets;
  size_ = list.size;
  if (count_of(row_numbers_) < size_) {
    own_offsets_.resize(size_);
    row_numbers_.resize(size_);
    std::iota(row_numbers_.begin(), row_numbers_.end(), 0);
  }
  const double own_time = visit_offsets(
      catalogue, list, gaps, [&](const int k, const double offset) { own_offsets_[k] = offset; });
  start_lanes(index, catalogue, beta, own_time, home);

  constexpr int kLookAhead = 10;
  const int n_ahead =
      static_cast<int>(std::min<std::ptrdiff_t>(end_of_lists - list.item, size_ + 2 * kLookAhead));
  const int stages = catalogue.stages(list);
  const double* const pool_rates = pool_rate_.data();
  double* const masses = unlisted_mass_.data();
  double* const counts = unlisted_in_pool_.data();
  for (int k = 0; k < size_; ++k) {
    if (k + 2 * kLookAhead < n_ahead) index.rows.prefetch_place(list.item[k + 2 * kLookAhead]);
    if (k + kLookAhead < n_ahead) index.rows.prefetch_values(list.item[k + kLookAhead]);
    double* const means = &means_[static_cast<std::size_t>(k) * lanes_];
    double* const weights = &weights_[static_cast<std::size_t>(k) * lanes_];
    const int own_pick = k < stages ? 1 : 0;
    const double own_offset = own_offsets_[k];
    for (const ItemIndex::Entry& entry : index.rows[list.item[k]]) {
      const int c = entry.cluster;
      // Arithmetic in place of a branch, which would be a coin toss.
      const int is_home = c == home ? 1 : 0;
      const double shape = beta + (entry.picks - is_home * own_pick);
      means[c] = floored(shape / floored(pool_rates[c] + (entry.offset - is_home * own_offset)));
      weights[c] = entry.weight;
      masses[c] -= entry.weight;
      counts[c] += 1;
    }
  }

  for (int c = 0; c < count_of(index.totals); ++c) {
    const bool all_cells_listed = unlisted_in_pool_[c] == catalogue.n_items - size_;
    unlisted_mass_[c] = all_cells_listed ? 0 : std::max(unlisted_mass_[c], 0.0);
    mean_rest_[c] = unlisted_mass_[c] + unlisted_in_pool_[c] * pool_mean_[c];
    present_rest_[c] = unlisted_mass_[c] + unlisted_in_pool_[c] * pool_share_[c];
  }
}

double LeaveOut::weigh(const LaneValues& weights, const std::vector<double>& rest,
                       const std::vector<double>& prior, LaneScores& scores) const {
  const LaneRows rows{weights.data(), lanes_};
  if (subsets_ && size_ > 0) {
    return scores.weigh(rows, {row_numbers_.data(), size_ - 1}, rows[size_ - 1], prior.data());
  }
  return scores.weigh(rows, {row_numbers_.data(), size_}, rest.data(), prior.data());
}

}  // namespace dppl
