#include "ccrm/sampler/hamiltonian/link_gradient.h"

#include <algorithm>
#include <array>

#include "ccrm/model/link_terms.h"

namespace dppl::ccrm {
namespace {

// Each stage is a loop of its own over so many links, since one vector's steps wait for each other.
constexpr int kBatch = 128;

struct Rows {
  const float* weight;
  float* slope;
};

DPPL_KERNEL void find_rates(const Pair* const links, const int stride, const Rows users,
                            const Rows items, float* const rates) {
  std::array<Floats, kFloatLanes> products{};
  for (int k = 0; k < stride; k += kFloatLanes) {
    DPPL_UNROLL_ALL
    for (int i = 0; i < kFloatLanes; ++i) {
      products[i] +=
          floats_at(users.weight + links[i].user + k) * floats_at(items.weight + links[i].item + k);
    }
  }
  Floats rate;
  add_across(products, rate);
  floats_at(rates) = rate;
}

DPPL_KERNEL double add_links(const Pair* const all_links, const int n_links, const int stride,
                             const Rows users, const Rows items) {
  double total = 0;
  std::array<float, kBatch> values{};
  for (int first = 0; first < n_links; first += kBatch) {
    const Pair* const links = all_links + first;
    const int n = std::min(kBatch, n_links - first);
    for (int i = 0; i < n; i += kFloatLanes)
      find_rates(links + i, stride, users, items, &values[i]);
    Floats log_odds{};
    for (int i = 0; i < n; i += kFloatLanes) {
      Floats value = floats_at(&values[i]);
      add_log_odds(value, n - i, log_odds);
      floats_at(&values[i]) = value;
    }
    total += sum_of_lanes(log_odds);
    for (int k = 0; k < stride; k += kFloatLanes) {
      for (int i = 0; i < n; ++i) {
        const int user = links[i].user + k;
        const int item = links[i].item + k;
        floats_at(users.slope + user) += values[i] * floats_at(items.weight + item);
        floats_at(items.slope + item) += values[i] * floats_at(users.weight + user);
      }
    }
  }
  return total;
}

}  // namespace

LinkGradient::LinkGradient(const Links& links, const int stride)
    : stride_(stride), n_links_(count_of(links.lists.item)) {
  for (int user = 0; user < links.lists.count(); ++user) {
    for (const int item : links.lists[user]) offsets_.push_back({user * stride, item * stride});
  }
  offsets_.resize(round_up(n_links_));
}

double LinkGradient::evaluate(WeightSlopes& users, WeightSlopes& items) const {
  users.slope.assign(users.weight.size(), 0);
  items.slope.assign(items.weight.size(), 0);
  return run_vectorised<add_links>(offsets_.data(), n_links_, stride_,
                                   Rows{users.weight.data(), users.slope.data()},
                                   Rows{items.weight.data(), items.slope.data()});
}

}  // namespace dppl::ccrm
