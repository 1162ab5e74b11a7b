#include <algorithm>
#include <cmath>
#include <numeric>

#include "mixture/leave_out.h"
#include "mixture/updates.h"

// With the weights fixed, a user's rare items are heavy only in the user's own cluster, and the
// user never leaves. So each move also redraws, in both clusters, the pool and the weights of the
// user's items, from their law given the other users' times.
namespace dppl {
namespace {

// Adding and subtracting a user's times loses as many digits as the times span. Moves that would
// lose more than ten are refused, in both directions alike, which keeps the sampler exact.
constexpr double kWidestSpan = 1e10;

bool keeps_precision(const double own_time, const double all_time, const double least_rate) {
  return own_time < kWidestSpan && std::max(own_time, all_time) < kWidestSpan * least_rate;
}

class RareMoves {
 public:
  explicit RareMoves(Chain& chain)
      : chain_(chain),
        catalogue_(chain.catalogue),
        rng_(chain.rng),
        index_(chain.item_index),
        race_(chain.workspaces[0].race),
        end_of_lists_(chain.list(chain.data.lists.count() - 1).end()),
        n_occupied_(chain.n_clusters()),
        candidates_(chain.settings.most_strangers),
        left_out_(index_, candidates_, catalogue_, chain.beta) {}

  // Returns the list's log-likelihood under the mixture, before the move.
  double visit(const int list_index) {
    list_ = chain_.list(list_index);
    gaps_ = chain_.rare_gaps(list_index);
    // The times are read backwards, which the processor does not foresee.
    for (int k = 0; k < list_.size; k += kDoublesPerLine) __builtin_prefetch(gaps_ + k);
    int& label = chain_.label[chain_.data.first_user[list_index]];
    n_others_ = n_occupied_ - (index_.totals[label].size == 1 ? 1 : 0);
    const ItemIndex::Hits hits = index_.find_all(list_, end_of_lists_);
    candidates_.choose(index_, hits, catalogue_.stages(list_), label, n_others_, rng_);
    left_out_.gather(list_, hits, gaps_, label);

    pulls_.assign(left_out_.lanes(), 0);
    for (int c = 0; c < candidates_.count(); ++c) {
      const int size = index_.totals[candidates_.cluster(c)].size;
      pulls_[c] = chain_.prior.join_weight(size) * candidates_.multiple_in_sum(c);
    }
    const double all_pulls = chain_.data.n_users() + n_occupied_ * chain_.prior.pseudo_count();
    const double log_likelihood = left_out_.weigh_present(pulls_, scores_) - std::log(all_pulls);
    if (chain_.settings.single_moves) label = try_move(label);
    return log_likelihood;
  }

 private:
  static constexpr int kNew = -1;
  static constexpr int kDoublesPerLine = 8;

  int try_move(const int home) {
    const bool alone = index_.totals[home].size == 1;
    const int target = propose(home);
    if (target == home || (target == kNew && alone)) return home;
    if (!alone && !can_leave(home)) return home;

    // A new cluster's chance is exact, so it needs no correction.
    double log_ratio = alone ? 0 : -log_correction_at_home(home);
    if (target == kNew) {
      if (!rng_.accept(log_ratio)) return home;
      draw_newborn();
    } else {
      log_ratio += log_remaining_under_means(target) - draw_listed_weights(target);
      if (!rng_.accept(log_ratio)) return home;
    }
    new_gaps_.resize(list_.size);
    race_.draw_gaps(1, new_gaps_.data(), rng_);
    if (target != kNew && !can_join(target)) return home;

    leave(home);
    return join(target == kNew ? found_cluster() : target);
  }

  int propose(const int home) {
    for (int c = 0; c < candidates_.count(); ++c) {
      const int cluster = candidates_.cluster(c);
      const int size = index_.totals[cluster].size - (cluster == home ? 1 : 0);
      pulls_[c] = chain_.prior.join_weight(size) * candidates_.multiple(c);
    }
    const double log_join = left_out_.weigh_means(pulls_, scores_);
    const double log_new =
        std::log(chain_.prior.new_weight(n_others_)) + catalogue_.log_marginal(list_);
    if (rng_.uniform() * (1 + std::exp(log_join - log_new)) < 1) return kNew;
    return candidates_.cluster(scores_.draw(left_out_.lanes(), candidates_.lane(home), rng_));
  }

  double own_time(const double* const gaps) const {
    return std::accumulate(gaps, gaps + catalogue_.stages(list_), 0.0);
  }

  bool can_leave(const int home) const {
    const ItemIndex::Totals& total = index_.totals[home];
    const double own_first = catalogue_.subsets || list_.size == 0 ? 0 : gaps_[0];
    return keeps_precision(own_time(gaps_), total.pool_exposure,
                           total.unit + std::max(total.least_exposure - own_first, 0.0));
  }

  bool can_join(const int target) const {
    const ItemIndex::Totals& total = index_.totals[target];
    const double time = own_time(new_gaps_.data());
    return keeps_precision(time, total.pool_exposure + time, total.unit + total.least_exposure);
  }

  // The target and the proposal share their numerators, so only the remaining masses differ.
  double log_remaining_under_means(const int cluster) {
    const int c = candidates_.lane(cluster);
    race_.enter(catalogue_, list_, [&](const int k) { return left_out_.mean(k, c); });
    race_.set_rest(left_out_.mean_rest(c));
    return race_.log_remaining();
  }

  double log_correction_at_home(const int home) {
    const double under_means = log_remaining_under_means(home);
    const int c = candidates_.lane(home);
    race_.enter(catalogue_, list_, [&](const int k) { return left_out_.weight(k, c); });
    race_.set_rest(left_out_.unlisted_mass(c) + index_.totals[home].pool);
    return under_means - race_.log_remaining();
  }

  // Gamma(beta + picks, unit + exposure) in a cluster that does not hold the user.
  double draw_weight(const ItemIndex::Totals& total, const int picks, const double offset) {
    const double exposure = std::max(total.pool_exposure + offset, total.least_exposure);
    return floored(rng_.gamma(chain_.beta + picks) / (total.unit + exposure));
  }

  double draw_pool(const ItemIndex::Totals& total, const double n_pooled) {
    return rng_.gamma(n_pooled * chain_.beta) / (total.unit + total.pool_exposure);
  }

  // Starts the race with weights that count the user's picks. Returns its log_remaining().
  double draw_listed_weights(const int target) {
    const ItemIndex::Totals& total = index_.totals[target];
    race_.enter(catalogue_, list_, [&](const int k) {
      const int own_pick = k < catalogue_.stages(list_) ? 1 : 0;
      const ItemIndex::Entry* const entry = index_.find(list_.item[k], target);
      return entry == nullptr ? draw_weight(total, own_pick, 0)
                              : draw_weight(total, entry->picks + own_pick, entry->offset);
    });
    const int c = candidates_.lane(target);
    new_pool_ = draw_pool(total, left_out_.unlisted_in_pool(c));
    race_.set_rest(left_out_.unlisted_mass(c) + new_pool_);
    return race_.log_remaining();
  }

  void draw_newborn() {
    const Cluster born = draw_lone_cluster(list_, catalogue_, chain_.beta, rng_);
    race_.enter(catalogue_, list_, [&](const int k) { return born.cells[k].weight; });
    race_.set_rest(born.pool);
    new_pool_ = born.pool;
    new_unit_ = born.unit;
  }

  int found_cluster() {
    std::vector<ItemIndex::Totals>& totals = index_.totals;
    auto vacant = std::find_if(totals.begin(), totals.end(), [](const ItemIndex::Totals& total) {
      return total.size + total.n_cells == 0;
    });
    if (vacant == totals.end()) vacant = totals.emplace(totals.end());
    *vacant = {};
    vacant->unit = new_unit_;
    ++n_occupied_;
    return static_cast<int>(vacant - totals.begin());
  }

  void leave(const int home) {
    index_.count_user(catalogue_, list_, gaps_, home, -1);
    ItemIndex::Totals& total = index_.totals[home];
    if (total.size == 0) --n_occupied_;
    for (const int item : list_) {
      if (ItemIndex::Entry* const entry = index_.find(item, home)) {
        index_.set_weight(*entry, draw_weight(total, entry->picks, entry->offset));
      }
    }
    total.pool = draw_pool(total, catalogue_.n_items - total.n_cells);
  }

  int join(const int target) {
    std::copy(new_gaps_.begin(), new_gaps_.end(), gaps_);
    index_.count_user(catalogue_, list_, gaps_, target, 1);
    for (int k = 0; k < list_.size; ++k) {
      index_.set_weight(*index_.find(list_.item[k], target), race_.weight(k));
    }
    index_.totals[target].pool = new_pool_;
    return target;
  }

  Chain& chain_;
  const Catalogue& catalogue_;
  Rng& rng_;
  ItemIndex& index_;
  Race& race_;
  const int* end_of_lists_;
  int n_occupied_;
  Candidates candidates_;
  LeaveOut left_out_;
  LaneScores scores_;
  std::vector<double> pulls_;
  // The user in hand, and what a move would give that user.
  List list_{};
  double* gaps_ = nullptr;
  int n_others_ = 0;  // The clusters that hold other users.
  std::vector<double> new_gaps_;
  double new_pool_ = 0;
  double new_unit_ = 1;
};

}  // namespace

double reassign_rare_users(Chain& chain) {
  const MixtureData& data = chain.data;
  if (data.n_common_lists == data.lists.count()) return 0;
  chain.item_index.load(chain.clusters, data.n_seen());
  RareMoves moves(chain);
  double log_likelihood = 0;
  for (int list = data.n_common_lists; list < data.lists.count(); ++list) {
    chain.job.checkpoint();
    log_likelihood += moves.visit(list);
  }
  chain.item_index.store(chain.clusters);
  chain.drop_empty_clusters();
  return log_likelihood;
}

}  // namespace dppl
