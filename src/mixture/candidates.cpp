#include "mixture/candidates.h"

#include <algorithm>

namespace dppl {

void Candidates::add(const int cluster) {
  if (lanes_[cluster] >= 0) return;
  lanes_[cluster] = count();
  clusters_.push_back(cluster);
}

void Candidates::choose(const ItemIndex& index, const ItemIndex::Hits& hits, const int n_picks,
                        const int home, const int n_others, Rng& rng) {
  for (const int cluster : clusters_) lanes_[cluster] = -1;
  clusters_.clear();
  lanes_.resize(index.totals.size(), -1);
  if (n_others <= 2 * most_strangers_) {
    for (int cluster = 0; cluster < count_of(lanes_); ++cluster) add(cluster);
    first_stranger_ = first_drawn_ = count();
    return;
  }

  const bool alone = index.totals[home].size == 1;
  if (alone) add(home);
  const int n_clusters = n_others + count();
  for (const ItemIndex::Hit& hit : hits) {
    const int cluster = hit.entry->cluster;
    if (lanes_[cluster] >= 0) continue;
    if (hit.entry->picks > (cluster == home && hit.place < n_picks ? 1 : 0)) add(cluster);
    if (count() == n_clusters) break;
  }
  add_strangers(index, home, n_clusters - count(), rng);
}

void Candidates::add_strangers(const ItemIndex& index, const int home, const int n_strangers,
                               Rng& rng) {
  const int n_wanted = std::min(n_strangers, most_strangers_);
  first_stranger_ = count();
  add(home);
  first_drawn_ = count();
  while (count() < first_stranger_ + n_wanted) {
    const int cluster = rng.below(count_of(lanes_));
    if (index.totals[cluster].size > 0) add(cluster);
  }
  const int n_given = first_drawn_ - first_stranger_;
  per_stranger_ = n_strangers / std::max<double>(n_wanted, 1);
  per_drawn_stranger_ = (n_strangers - n_given) / std::max<double>(n_wanted - n_given, 1);
}

}  // namespace dppl
