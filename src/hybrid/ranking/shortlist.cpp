#include "hybrid/ranking/shortlist.h"

#include <algorithm>
#include <cmath>

#include "hybrid/options.h"

namespace dppl::hybrid {
namespace {

void describe_sizes(Choice& choice, const int first, const int second) {
  choice.covariates = {std::log(std::max(first, 1)), std::log(std::max(second, 1))};
  for (const double size : choice.covariates) choice.context.push_back(static_cast<float>(size));
}

}  // namespace

void Shortlist::set_history(const History& history, const int n_more) {
  retriever_.set_history(history);
  // One more shows whether any item is off the shortlist.
  items_ = retriever_.best(blend_.shortlist_size + std::max(n_more, 1));
  const int size = std::min(blend_.shortlist_size, count_of(items_));
  runners_up_.assign(items_.begin() + size, items_.end());
  items_.resize(size);
  off_list_score_ = retriever_.total_score();
  for (const Scored& item : items_) off_list_score_ -= item.score;
  off_list_score_ = runners_up_.empty() ? 0 : std::max(off_list_score_, runners_up_[0].score);
}

std::vector<Scored> Shortlist::off_list_among(const std::vector<int>& items) const {
  std::vector<Scored> off_list;
  if (runners_up_.empty()) return off_list;
  const Scored best = runners_up_[0];
  for (const int item : items) {
    const double score = retriever_.score(item);
    if (score > 0 && (score < best.score || (score == best.score && item >= best.item))) {
      off_list.push_back({item, score});
    }
  }
  return off_list;
}

Choice Shortlist::ranking_choice(const History& history) {
  Choice choice(count_of(items_), count_of(blend_.features));
  feature_builder_.fill(choice, blend_.features, history, items_);
  describe_sizes(choice, count_of(history.entries), history.last_basket_size);
  // How popular the user's own items are, and how late in histories they tend to come.
  PerView log_share{};
  PerView lateness{};
  for (const Entry& entry : history.entries) {
    log_share += entry.weight * std::log(signals_.positive_share(entry.item));
    lateness += entry.weight * static_cast<float>(signals_.lateness[entry.item]);
  }
  choice.context.insert(choice.context.end(), {log_share[kWhole], log_share[kLast],
                                               options::kLatenessScale * lateness[kLast]});
  choice.centre();
  return choice;
}

Choice Shortlist::in_shortlist_choice() const {
  if (!(off_list_score_ > 0)) return {};
  Choice choice(2, kInShortlistFeatures);
  choice[0][0] = static_cast<float>(std::log(retriever_.total_score() / off_list_score_ - 1));
  choice[1][0] = 1;
  return choice;
}

Choice Shortlist::reorder_choice(const History& history, const Habits& habits) {
  const std::vector<int>& features = blend_.reorders.value().features;
  const int n = std::min(count_of(habits.items()), options::kMaxReorders);
  Choice choice(n, count_of(habit_feature_names(signals_.has_calendar)) + count_of(features));
  habits.fill(choice);
  feature_builder_.fill(choice, features, history,
                        {habits.items().begin(), habits.items().begin() + n});
  choice.context = habits.summary();
  describe_sizes(choice, habits.n_visits(), history.last_basket_size);
  choice.centre();
  return choice;
}

Choice is_reorder_choice(const Habits& habits) {
  Choice choice(2, kIsReorderFeatures);
  const std::vector<float> summary = habits.summary();
  for (int k = 0; k < kSummarySize; ++k) choice[k][0] = summary[k];
  choice[kSummarySize][0] = 1;
  return choice;
}

}  // namespace dppl::hybrid
