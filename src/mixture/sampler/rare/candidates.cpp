#include "mixture/sampler/rare/candidates.h"

#include <algorithm>

namespace dppl::mixture {

void Candidates::add(const int component) {
  if (width_[component] >= 0) return;
  width_[component] = count();
  components_.push_back(component);
}

void Candidates::choose(const ItemIndex& index, const ItemIndex::Hits& hits, const int n_choices,
                        const int current, const int n_others, Rng& rng) {
  for (const int component : components_) width_[component] = -1;
  components_.clear();
  width_.resize(index.totals.size(), -1);
  if (n_others <= 2 * max_non_overlapping_) {
    for (int component = 0; component < count_of(width_); ++component) add(component);
    first_non_overlapping_ = first_drawn_ = count();
    return;
  }

  const bool alone = index.totals[current].size == 1;
  if (alone) add(current);
  const int n_components = n_others + count();
  for (const ItemIndex::Hit& hit : hits) {
    const int component = hit.entry->component;
    if (width_[component] >= 0) continue;
    if (hit.entry->count > (component == current && hit.place < n_choices ? 1 : 0)) add(component);
    if (count() == n_components) break;
  }
  add_non_overlapping(index, current, n_components - count(), rng);
}

void Candidates::add_non_overlapping(const ItemIndex& index, const int current,
                                     const int n_non_overlapping, Rng& rng) {
  const int n_wanted = std::min(n_non_overlapping, max_non_overlapping_);
  first_non_overlapping_ = count();
  add(current);
  first_drawn_ = count();
  while (count() < first_non_overlapping_ + n_wanted) {
    const int component = rng.below(count_of(width_));
    if (index.totals[component].size > 0) add(component);
  }
  const int n_given = first_drawn_ - first_non_overlapping_;
  move_multiple_ = n_non_overlapping / std::max<double>(n_wanted, 1);
  sum_multiple_ = (n_non_overlapping - n_given) / std::max<double>(n_wanted - n_given, 1);
}

}  // namespace dppl::mixture
