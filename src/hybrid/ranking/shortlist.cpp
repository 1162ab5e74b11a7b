#include "hybrid/ranking/shortlist.h"

#include <algorithm>
#include <cmath>

namespace dppl::hybrid {

void Shortlist::set_history(const History& history, const int n_more) {
  retriever_.set_history(history);
  items_ = retriever_.best(blend_.shortlist_size + n_more);
  const int size = std::min(blend_.shortlist_size, count_of(items_));
  runners_up_.assign(items_.begin() + size, items_.end());
  items_.resize(size);
  ranking_choice_ = feature_builder_.build(history, items_);
  ranking_choice_.covariates = blend_.covariates_of(history);
  off_list_score_ = retriever_.total_score();
  for (const Scored& item : items_) off_list_score_ -= item.score;
  if (size + count_of(history.entries) >= signals_.n_items) off_list_score_ = 0;
}

std::vector<Scored> Shortlist::off_list_among(const std::vector<int>& items) const {
  std::vector<Scored> off_list;
  for (const int item : items) {
    const double score = retriever_.score(item);
    if (score > 0 && !feature_builder_.is_alternative(item)) off_list.push_back({item, score});
  }
  return off_list;
}

Choice Shortlist::in_shortlist_choice() const {
  if (!(off_list_score_ > 0)) return {};
  Choice choice(2, kInShortlistFeatures);
  choice[0][0] = static_cast<float>(std::log(retriever_.total_score() / off_list_score_ - 1));
  choice[1][0] = 1;
  choice.covariates = ranking_choice_.covariates;
  return choice;
}

}  // namespace dppl::hybrid
