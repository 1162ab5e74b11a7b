#include <algorithm>
#include <cmath>
#include <numeric>

#include "mixture/sampler/rare/leave_one_out.h"
#include "mixture/sampler/updates.h"

// With the weights fixed, a user's rare items are heavy only in the user's own component, and the
// user never leaves. So each move also redraws, in both components, the pool and the weights of the
// user's items, from their distribution given the other users' times.
namespace dppl::mixture {
namespace {

// Adding and subtracting a user's times loses as many digits as the times span. Moves that would
// lose more than ten are refused, in both directions alike, which keeps the sampler exact.
constexpr double kWidestSpan = 1e10;

bool keeps_precision(const double own_time, const double all_time, const double min_rate) {
  return own_time < kWidestSpan && std::max(own_time, all_time) < kWidestSpan * min_rate;
}

class RareMoves {
 public:
  explicit RareMoves(Chain& chain)
      : chain_(chain),
        model_(chain.model),
        rng_(chain.rng),
        index_(chain.scratch.item_index),
        list_weights_(chain.scratch.workspaces[0].list_weights),
        end_of_lists_(chain.list(chain.data.lists.count() - 1).end()),
        n_occupied_(chain.n_components()),
        candidates_(chain.settings.max_non_overlapping),
        left_out_(index_, candidates_, model_, chain.beta) {}

  // Returns the list's log-likelihood under the mixture, before the move.
  double visit(const int list_index, int& label) {
    list_ = chain_.list(list_index);
    times_ = chain_.rare_times(list_index);
    // The times are read backwards, which the processor does not foresee.
    for (int k = 0; k < list_.size; k += kDoublesPerLine) __builtin_prefetch(times_ + k);

    n_others_ = n_occupied_ - (index_.totals[label].size == 1 ? 1 : 0);
    const ItemIndex::Hits hits = index_.find_all(list_, end_of_lists_);
    candidates_.choose(index_, hits, model_.n_stages(list_), label, n_others_, rng_);
    left_out_.gather(list_, hits, times_, label);

    prior_weights_.assign(left_out_.width(), 0);
    for (int c = 0; c < candidates_.count(); ++c) {
      const int size = index_.totals[candidates_.component(c)].size;
      prior_weights_[c] = chain_.prior.join_weight(size) * candidates_.multiple_in_sum(c);
    }
    const double total_prior_weight =
        chain_.data.n_users + n_occupied_ * chain_.prior.pseudo_count();
    const double log_likelihood =
        left_out_.log_prob_present(prior_weights_, scores_) - std::log(total_prior_weight);
    if (chain_.settings.single_moves) label = try_move(label);
    return log_likelihood;
  }

 private:
  static constexpr int kNew = -1;
  static constexpr int kDoublesPerLine = 8;

  int try_move(const int current) {
    const bool alone = index_.totals[current].size == 1;
    const int target = propose(current);
    if (target == current || (target == kNew && alone)) return current;
    if (!alone && !can_leave(current)) return current;

    // A new component's probability is exact, so it needs no correction.
    double log_ratio = alone ? 0 : -log_correction_in_current(current);
    if (target == kNew) {
      if (!rng_.accept(log_ratio)) return current;
      draw_new_component();
    } else {
      log_ratio += log_denominator_under_means(target) - draw_listed_weights(target);
      if (!rng_.accept(log_ratio)) return current;
    }
    new_times_.resize(list_.size);
    draw_stage_times(list_weights_, 1, new_times_.data(), rng_);
    if (target != kNew && !can_join(target)) return current;

    leave(current);
    return join(target == kNew ? add_component() : target);
  }

  int propose(const int current) {
    for (int c = 0; c < candidates_.count(); ++c) {
      const int component = candidates_.component(c);
      const int size = index_.totals[component].size - (component == current ? 1 : 0);
      prior_weights_[c] = chain_.prior.join_weight(size) * candidates_.multiple(c);
    }
    const double log_join = left_out_.log_prob_means(prior_weights_, scores_);
    const double log_new =
        std::log(chain_.prior.new_weight(n_others_)) + model_.log_marginal(list_);
    if (rng_.uniform() * (1 + std::exp(log_join - log_new)) < 1) return kNew;
    return candidates_.component(
        scores_.draw(left_out_.width(), candidates_.column(current), rng_));
  }

  double own_time(const double* const times) const {
    return std::accumulate(times, times + model_.n_stages(list_), 0.0);
  }

  bool can_leave(const int current) const {
    const ItemIndex::Totals& total = index_.totals[current];
    const double own_first = model_.time_exposing_all(list_, times_);
    return keeps_precision(own_time(times_), total.pool_exposure,
                           total.prior_rate + std::max(total.min_exposure - own_first, 0.0));
  }

  bool can_join(const int target) const {
    const ItemIndex::Totals& total = index_.totals[target];
    const double time = own_time(new_times_.data());
    return keeps_precision(time, total.pool_exposure + time, total.prior_rate + total.min_exposure);
  }

  // The target and the proposal share their numerators, so only the remaining masses differ.
  double log_denominator_under_means(const int component) {
    const int c = candidates_.column(component);
    list_weights_.set(model_, list_, [&](const int k) { return left_out_.mean(k, c); });
    list_weights_.set_rest(left_out_.mean_rest(c));
    return list_weights_.log_denominator();
  }

  double log_correction_in_current(const int current) {
    const double under_means = log_denominator_under_means(current);
    const int c = candidates_.column(current);
    list_weights_.set(model_, list_, [&](const int k) { return left_out_.weight(k, c); });
    list_weights_.set_rest(left_out_.unlisted_mass(c) + index_.totals[current].pool);
    return under_means - list_weights_.log_denominator();
  }

  // Gamma(beta + count, prior_rate + exposure) in a component that does not hold the user.
  double draw_weight(const ItemIndex::Totals& total, const int count, const double offset) {
    const double exposure = std::max(total.pool_exposure + offset, total.min_exposure);
    return floored(rng_.gamma(chain_.beta + count) / (total.prior_rate + exposure));
  }

  double draw_pool(const ItemIndex::Totals& total, const double n_pooled) {
    return rng_.gamma(n_pooled * chain_.beta) / (total.prior_rate + total.pool_exposure);
  }

  // Draws the list's weights given the user's own choices too. Returns their log_denominator().
  double draw_listed_weights(const int target) {
    const ItemIndex::Totals& total = index_.totals[target];
    list_weights_.set(model_, list_, [&](const int k) {
      const int own_choice = k < model_.n_stages(list_) ? 1 : 0;
      const ItemIndex::Entry* const entry = index_.find(list_.item[k], target);
      return entry == nullptr ? draw_weight(total, own_choice, 0)
                              : draw_weight(total, entry->count + own_choice, entry->offset);
    });
    const int c = candidates_.column(target);
    new_pool_ = draw_pool(total, left_out_.unlisted_in_pool(c));
    list_weights_.set_rest(left_out_.unlisted_mass(c) + new_pool_);
    return list_weights_.log_denominator();
  }

  void draw_new_component() {
    const Component born = draw_singleton(list_, model_, chain_.beta, rng_);
    list_weights_.set(model_, list_, [&](const int k) { return born.cells[k].weight; });
    list_weights_.set_rest(born.pool);
    new_pool_ = born.pool;
    new_prior_rate_ = born.prior_rate;
  }

  int add_component() {
    std::vector<ItemIndex::Totals>& totals = index_.totals;
    auto vacant = std::find_if(totals.begin(), totals.end(), [](const ItemIndex::Totals& total) {
      return total.size + total.n_cells == 0;
    });
    if (vacant == totals.end()) vacant = totals.emplace(totals.end());
    *vacant = {};
    vacant->prior_rate = new_prior_rate_;
    ++n_occupied_;
    return static_cast<int>(vacant - totals.begin());
  }

  void leave(const int current) {
    index_.count_user(model_, list_, times_, current, -1);
    ItemIndex::Totals& total = index_.totals[current];
    if (total.size == 0) --n_occupied_;
    for (const int item : list_) {
      if (ItemIndex::Entry* const entry = index_.find(item, current)) {
        index_.set_weight(*entry, draw_weight(total, entry->count, entry->offset));
      }
    }
    total.pool = draw_pool(total, model_.n_items - total.n_cells);
  }

  int join(const int target) {
    std::copy(new_times_.begin(), new_times_.end(), times_);
    index_.count_user(model_, list_, times_, target, 1);
    for (int k = 0; k < list_.size; ++k) {
      index_.set_weight(*index_.find(list_.item[k], target), list_weights_.weight(k));
    }
    index_.totals[target].pool = new_pool_;
    return target;
  }

  Chain& chain_;
  const PlackettLuce& model_;
  Rng& rng_;
  ItemIndex& index_;
  ListWeights& list_weights_;
  const int* end_of_lists_;
  int n_occupied_;
  Candidates candidates_;
  LeaveOneOut left_out_;
  ComponentScores scores_;
  std::vector<double> prior_weights_;
  // The user being moved, and what a move would give that user.
  List list_{};
  double* times_ = nullptr;
  int n_others_ = 0;  // The components that hold other users.
  std::vector<double> new_times_;
  double new_pool_ = 0;
  double new_prior_rate_ = 1;
};

// Takes the users with rare lists out of the members, and returns their components.
std::vector<int> take_rare_labels(Chain& chain) {
  const int first = chain.data.n_common_lists;
  std::vector<int> labels(chain.data.lists.count() - first);
  for (int c = 0; c < chain.n_components(); ++c) {
    Members& members = chain.members[c];
    std::size_t n_common = 0;
    for (const ListCount member : members) {
      if (member.list < first) {
        members[n_common++] = member;
      } else {
        labels[member.list - first] = c;
      }
    }
    members.resize(n_common);
  }
  return labels;
}

}  // namespace

double reassign_rare_users(Chain& chain) {
  chain.begin_update(Current::kBoth, Current::kStatistics);
  const Data& data = chain.data;
  if (data.n_common_lists == data.lists.count()) return 0;
  chain.scratch.item_index.load(chain.components, data.n_seen());
  RareMoves moves(chain);
  std::vector<int> labels = take_rare_labels(chain);
  double log_likelihood = 0;
  for (int list = data.n_common_lists; list < data.lists.count(); ++list) {
    chain.job.checkpoint();
    log_likelihood += moves.visit(list, labels[list - data.n_common_lists]);
  }
  chain.scratch.item_index.store(chain.components);
  chain.members.resize(chain.components.size());
  for (int i = 0; i < count_of(labels); ++i) {
    chain.members[labels[i]].push_back({data.n_common_lists + i, 1});
  }
  chain.drop_empty_components();
  return log_likelihood;
}

}  // namespace dppl::mixture
