#include "ccrm/init/link_sums.h"

#include <algorithm>
#include <array>

#include "ccrm/model/link_terms.h"

namespace dppl::ccrm {
namespace {

DPPL_KERNEL void add_links(LinkSums* const sums, const List links, const float* const own,
                           const Eigen::MatrixXf* const partners,
                           const Eigen::MatrixXf* const terms) {
  const Eigen::Index stride = partners->rows();
  float* const values = sums->values.data();
  float* const squares = sums->squares.data();
  Floats log_odds{};
  for (int first = 0; first < links.size; first += kFloatLanes) {
    // The last link fills the vector, and then counts for nothing.
    std::array<Eigen::Index, kFloatLanes> offset{};
    DPPL_UNROLL_ALL
    for (int i = 0; i < kFloatLanes; ++i) {
      offset[i] = links.item[std::min(first + i, links.size - 1)] * stride;
    }
    std::array<Floats, kFloatLanes> products{};
    for (Eigen::Index k = 0; k < stride; k += kFloatLanes) {
      const float* const partner = partners->data() + k;
      DPPL_UNROLL_ALL
      for (int i = 0; i < kFloatLanes; ++i) {
        products[i] += floats_at(own + k) * floats_at(partner + offset[i]);
      }
    }
    Floats scale;
    add_across(products, scale);
    add_log_odds(scale, links.size - first, log_odds);
    for (Eigen::Index k = 0; k < stride; k += kFloatLanes) {
      Floats value{};
      Floats square{};
      DPPL_UNROLL_ALL
      for (int i = 0; i < kFloatLanes; ++i) {
        const Floats term = floats_at(terms->data() + k + offset[i]) * scale[i];
        value += term;
        square += term * term;
      }
      floats_at(values + k) += value;
      floats_at(squares + k) += square;
    }
  }
  sums->log_odds = sum_of_lanes(log_odds);
}

}  // namespace

void LinkSums::add_up(const List links, const Eigen::VectorXf& own, const Eigen::MatrixXf& partners,
                      const Eigen::MatrixXf& terms) {
  values.setZero();
  squares.setZero();
  run_vectorised<add_links>(this, links, own.data(), &partners, &terms);
}

}  // namespace dppl::ccrm
