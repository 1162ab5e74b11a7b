#include "ccrm/init/link_sums.h"

#include <algorithm>
#include <array>

#include "common/simd/vector_math.h"

namespace dppl::ccrm {
namespace {

// It keeps the terms' squares finite.
constexpr float kMinRate = 1e-15F;

DPPL_KERNEL void add_links(LinkSums* const sums, const List links, const float* const own,
                           const Eigen::MatrixXf* const partners,
                           const Eigen::MatrixXf* const terms) {
  const Eigen::Index stride = partners->rows();
  float* const values = sums->values.data();
  float* const squares = sums->squares.data();
  Floats log_odds{};
  for (int first = 0; first < links.size; first += kFloatLanes) {
    // The last link fills the vector, and then counts for nothing.
    const auto is_link = FloatWords{0, 1, 2, 3, 4, 5, 6, 7} < links.size - first;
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
    transpose(products);
    Floats rate = products[0];
    DPPL_UNROLL_ALL
    for (int i = 1; i < kFloatLanes; ++i) rate += products[i];
    clamp_below(rate, kMinRate);
    Floats probability = -rate;
    take_expm1(probability);
    probability = -probability;
    Floats scale{};
    replace_where(is_link, scale, 1 / probability);
    take_log(probability);
    replace_where(is_link, log_odds, log_odds + probability + rate);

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
