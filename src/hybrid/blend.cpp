#include "hybrid/blend.h"

#include <algorithm>
#include <cmath>

namespace dppl::hybrid {

Weights Blend::next_item_weights() const {
  Weights weights = ranking;
  for (double& weight : weights) weight *= sharpness;
  return weights;
}

std::vector<double> Blend::context_of(const History& history) const {
  const auto scaled = [](const int size, const double low, const double high) {
    if (!(low < high)) return 0.0;
    return (2 * std::clamp(std::log(size), low, high) - low - high) / (high - low);
  };
  return {1, scaled(count_of(history.entries), context_range[0], context_range[1]),
          scaled(history.last_basket_size, context_range[2], context_range[3])};
}

void Shortlist::read(const History& history, const int n_more) {
  first_pass_.read(history);
  items_ = first_pass_.best(blend_.shortlist_size + n_more);
  const int size = std::min(blend_.shortlist_size, count_of(items_));
  runners_up_.assign(items_.begin() + size, items_.end());
  items_.resize(size);
  evidence_.read(history, items_);
  context_ = blend_.context_of(history);
  weight_left_ = first_pass_.total();
  for (const Scored& item : items_) weight_left_ -= item.score;
  if (size + count_of(history.entries) >= signals_.n_items) weight_left_ = 0;
}

std::vector<Scored> Shortlist::left_of(const std::vector<int>& items) const {
  std::vector<Scored> left;
  for (const int item : items) {
    const double weight = first_pass_.weight(item);
    if (weight > 0 && !evidence_.is_option(item)) left.push_back({item, weight});
  }
  return left;
}

Choice Shortlist::ranking_choice() const {
  Choice choice = evidence_.features();
  choice.context = context_;
  return choice;
}

Choice Shortlist::cover_choice() const {
  if (!(weight_left_ > 0)) return {};
  Choice choice(2, kCoverFeatures);
  choice[0][0] = static_cast<float>(std::log(first_pass_.total() / weight_left_ - 1));
  choice[1][0] = 1;
  choice.context = context_;
  return choice;
}

}  // namespace dppl::hybrid
