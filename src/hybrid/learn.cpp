#include "hybrid/learn.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hybrid/caution.h"
#include "hybrid/mixture.h"

namespace dppl::hybrid {
namespace {

// Of the ranking's prior.
constexpr std::array<double, 4> kPrecisions{3000, 300, 30, 3};

std::array<double, 4> context_range_of(const Lists& histories) {
  if (histories.count() == 0) return {};
  std::array<double, 4> range{kInfinity, 0, kInfinity, 0};
  for (int list = 0; list < histories.count(); ++list) {
    const int size = histories.size(list);
    const double length = std::log(size);
    const double basket = std::log(size - start_of_last_tie(histories.ties(list), size));
    range = {std::min(range[0], length), std::max(range[1], length), std::min(range[2], basket),
             std::max(range[3], basket)};
  }
  return range;
}

// Spreads `weight` evenly over the known items, and returns what each option got.
std::vector<float> picks_of(const List items, const int n_items, const std::vector<Scored>& options,
                            const float weight) {
  std::vector<int> known(items.begin(), items.end());
  std::sort(known.begin(), known.end());
  known.erase(std::lower_bound(known.begin(), known.end(), n_items), known.end());
  std::vector<float> picks(options.size());
  for (int k = 0; k < count_of(options); ++k) {
    if (std::binary_search(known.begin(), known.end(), options[k].item)) {
      picks[k] = weight / static_cast<float>(known.size());
    }
  }
  return picks;
}

// The validation users' choices.
struct Lessons {
  explicit Lessons(const int n) : shortlists(n), ranking(n), next(n), cover(n) {}

  Rankings shortlists;
  std::vector<Choice> ranking;  // Picked by the whole future.
  std::vector<Choice> next;     // Picked by its first basket, as is `cover`.
  std::vector<Choice> cover;
};

Lessons gather(const Signals& signals, const Blend& blend, const Lists& histories,
               const Lists& futures, const ExecutionContext& work) {
  Lessons lessons(histories.count());
  work.for_each(
      histories.count(), [&] { return Shortlist(signals, blend); },
      [&](const int user, Shortlist& shortlist) {
        shortlist.read(History(histories, user), 0);
        const std::vector<Scored>& options = lessons.shortlists[user] = shortlist.items();
        const List future = futures[user];
        const auto weight = static_cast<float>(weight_of(future));
        lessons.ranking[user] = shortlist.ranking_choice();
        lessons.ranking[user].picks = picks_of(future, signals.n_items, options, weight);

        const List basket{future.item, end_of_tie(futures.ties(user), future.size, 0)};
        if (*std::min_element(basket.begin(), basket.end()) >= signals.n_items) return;
        Choice& next = lessons.next[user] = Choice(count_of(options), 1);
        next.picks = picks_of(basket, signals.n_items, options, 1);
        Choice& cover = lessons.cover[user] = shortlist.cover_choice();
        const auto covered = static_cast<float>(next.total_picks());
        if (cover.n_options > 0) cover.picks = {covered, std::max(1 - covered, 0.0F)};
      });
  return lessons;
}

// Turns the ranking's chances into those of the very next item. `held_out` holds their logs, by
// weights that were fitted without the user.
void calibrate(Blend& blend, Lessons& lessons, const std::vector<std::vector<double>>& held_out,
               const ExecutionContext& work) {
  constexpr double kLeastSharpness = 0.1;  // Above 0, which keeps the ranking.
  constexpr double kPrecision = 10;
  for (int user = 0; user < count_of(held_out); ++user) {
    Choice& next = lessons.next[user];
    std::copy_n(held_out[user].begin(), next.n_options, next[0]);
  }
  const LogitFit power = fit_logit(lessons.next, {blend.sharpness}, {kPrecision}, work);
  blend.sharpness = std::max(power.weights[0], kLeastSharpness);
  blend.cover = fit_logit(lessons.cover, blend.cover, {kPrecisions.back()}, work).weights;
}

}  // namespace

LearnedBlend learn_blend(const Signals& signals, const Lists& histories, const Lists& futures,
                         const int shortlist_size, const int n_best, const ExecutionContext& work) {
  Blend blend;
  const Mixture mixture = learn_mixture(signals, histories, futures, work);
  blend.mixture = mixture.weights;
  blend.shortlist_size = shortlist_size;
  blend.context_range = context_range_of(histories);
  Lessons lessons = gather(signals, blend, histories, futures, work);
  LogitFit fit =
      fit_logit(lessons.ranking, blend.ranking, {kPrecisions.begin(), kPrecisions.end()}, work);
  lean_on_simple_ranking(fit, lessons.ranking, futures, n_best,
                         {signals.ridge.n_columns > 0, mixture.is_personal}, work);
  blend.ranking = fit.weights;

  Rankings best(histories.count());
  std::vector<std::vector<double>> held_out(histories.count());
  work.for_each(histories.count(), [&](const int user) {
    held_out[user] = log_chances(lessons.ranking[user], fit.without(user));
    TopN top(n_best);
    for (int k = 0; k < count_of(held_out[user]); ++k) {
      top.offer({lessons.shortlists[user][k].item, held_out[user][k]});
    }
    best[user] = std::move(top).sorted();
  });
  calibrate(blend, lessons, held_out, work);
  return {blend, best};
}

Rankings best_by_ridge(const Signals& signals, const Lists& histories, const int n,
                       const ExecutionContext& work) {
  PerSource ridge_alone{};
  ridge_alone[kWholeRidge] = 1;
  Rankings best(histories.count());
  work.for_each(
      histories.count(), [&] { return FirstPass(signals, ridge_alone); },
      [&](const int user, FirstPass& first_pass) {
        first_pass.read(History(histories, user));
        best[user] = first_pass.best(n);
      });
  return best;
}

}  // namespace dppl::hybrid
