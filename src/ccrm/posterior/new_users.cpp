#include "ccrm/posterior/new_users.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "ccrm/options.h"

namespace dppl::ccrm {
namespace {

Eigen::ArrayXf narrowed(const std::vector<double>& values) {
  return Eigen::ArrayXd::Map(values.data(), count_of(values)).cast<float>();
}

}  // namespace

NewUsers::NewUsers(const MatrixView& items, const Parameters& parameters)
    : items_(items),
      activity_shape_(static_cast<float>(parameters.activity_shape)),
      shape_(narrowed(parameters.user_shape)),
      size_(feature_sizes(items)),
      exposure_(size_ / narrowed(parameters.user_total)) {}

Eigen::VectorXf NewUsers::weights_for(const List list) const {
  std::vector<int> known(list.begin(), list.end());
  std::sort(known.begin(), known.end());
  Eigen::ArrayXXf link_counts = Eigen::ArrayXXf::Zero(items_.rows(), count_of(known));
  Eigen::ArrayXf counts = Eigen::ArrayXf::Zero(items_.rows());
  float base = activity_shape_;
  // A weight is (prior + count) times scale. Without compounding, the prior is the base weight's.
  const bool is_compound = shape_.size() > 0;
  const Eigen::ArrayXf prior = is_compound ? shape_ : Eigen::ArrayXf::Constant(1, activity_shape_);
  Eigen::ArrayXf scale = exposure_ / (1 + exposure_) / size_;
  const auto fit_base = [&](const float total) {
    for (int step = 0; is_compound && step < options::kNewUserBaseIterations; ++step) {
      const float seen = ((prior + counts) * exposure_ / (1 + base * exposure_)).sum();
      base = (activity_shape_ + total) / (1 + seen);
      scale = base * exposure_ / (1 + base * exposure_) / size_;
    }
  };
  fit_base(static_cast<float>(known.size()));
  for (int iteration = 0; iteration < options::kNewUserIterations; ++iteration) {
    for (int i = 0; i < count_of(known); ++i) {
      auto link = link_counts.col(i);
      counts = (counts - link).max(0);
      link = (prior + counts) * scale * items_.col(known[i]).array() + 1e-30F;
      link /= -std::expm1(-link.sum());
      counts += link;
    }
    fit_base(counts.sum());
  }
  return (prior + counts) * scale;
}

}  // namespace dppl::ccrm
