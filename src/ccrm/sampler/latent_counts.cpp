#include "ccrm/sampler/latent_counts.h"

#include <array>
#include <utility>

#include <boost/random/poisson_distribution.hpp>

#include "ccrm/options.h"
#include "common/random/vector_rng.h"

namespace dppl::ccrm {
namespace {

using options::kMaxTruncatedRate;

// The rows of a larger matrix are prefetched.
constexpr std::size_t kCellsInCache = 250'000;

// The counts of some cells, and their Chinese-restaurant tables. A cell's c-th count opens a table
// with probability shape / (shape + c - 1), so the shape's likelihood is a power of it.
class CountAccumulator {
 public:
  CountAccumulator(const Side& side, const int n_rows, const std::vector<double>& shape, Rng& rng)
      : counts_(side.offset(n_rows)), tables_(side.stride), shape_(shape), key_(rng()) {
    shape_.resize(side.stride, 1);
  }

  // The uniform draw is a hash of the cell and its count, so the order of arrival does not matter.
  DPPL_KERNEL void add(const std::uint32_t cell, const int feature) {
    const std::uint32_t before = counts_[cell]++;
    const std::uint64_t uniform = scramble(key_ + (std::uint64_t{cell} << 32U) + before) >> 32U;
    const double shape = shape_[feature];
    tables_[feature] += static_cast<std::int64_t>(
        static_cast<double>(static_cast<std::int64_t>(uniform)) * (shape + before) <
        shape * 0x1p32);
  }

  // Moves the counts to `cells`, and resets them.
  DPPL_KERNEL void flush(float* const cells, Rng& rng) {
    using Unaligned = std::int32_t __attribute__((vector_size(32), aligned(4), may_alias));
    for (std::size_t i = 0; i < counts_.size(); i += kFloatLanes) {
      Unaligned& counts = *reinterpret_cast<Unaligned*>(&counts_[i]);
      floats_at(cells + i) = __builtin_convertvector(counts, Floats);
      counts = Unaligned{};
    }
    key_ = rng();
  }

  std::vector<double> tables() const { return {tables_.begin(), tables_.end()}; }

 private:
  std::vector<std::uint32_t> counts_;
  std::vector<std::int64_t> tables_;
  std::vector<double> shape_;
  std::uint64_t key_;
};

// Draws a feature for each of kFloatLanes counts, in proportion to its rate. It draws a lane from
// the lanes' totals, for all counts at once, and then a feature from that lane's cumulative sums.
class FeatureSampler {
 public:
  FeatureSampler(const Side& items, Rng& rng)
      : stream_(rng), items_(items), cumulative_(items.offset(kFloatLanes)) {}

  // Also sets each count's total rate, leaving out the base weights.
  DPPL_KERNEL void draw(const float* const interest, const int* const item, int* const features,
                        float* const totals) {
    const int stride = items_.stride;
    const int last = stride - kFloatLanes;
    std::array<Floats, kFloatLanes> lane_totals;
    float* cumulative = cumulative_.data();
    for (int i = 0; i < kFloatLanes; ++i, cumulative += stride) {
      const float* const factors = &items_.cell[items_.offset(item[i])];
      Floats sum{};
      for (int k = 0; k < stride; k += kFloatLanes) {
        sum += floats_at(interest + k) * floats_at(factors + k);
        floats_at(cumulative + k) = sum;
      }
      lane_totals[i] = sum;
    }
    transpose(lane_totals);
    DPPL_UNROLL_ALL
    for (int lane = 1; lane < kFloatLanes; ++lane) lane_totals[lane] += lane_totals[lane - 1];
    floats_at(totals) = lane_totals.back();

    Floats target;
    stream_.draw_uniform(target);
    target *= lane_totals.back();
    FloatWords lanes{};
    DPPL_UNROLL_ALL
    for (int lane = 0; lane < kFloatLanes - 1; ++lane) lanes -= lane_totals[lane] < target;
    Floats within;
    stream_.draw_uniform(within);
    cumulative = cumulative_.data();
    DPPL_UNROLL_ALL
    for (int i = 0; i < kFloatLanes; ++i, cumulative += stride) {
      const float* const column = cumulative + lanes[i];
      const float bound = within[i] * column[last];
      int n_passed = 0;
      for (int k = 0; k < last; k += kFloatLanes) n_passed += static_cast<int>(column[k] < bound);
      features[i] = n_passed * kFloatLanes + lanes[i];
    }
  }

 private:
  VectorRng stream_;
  const Side& items_;
  AlignedFloats cumulative_;
};

// A zero-truncated Poisson count less 1, by inversion. `odds` is exp(rate) - 1, and `left` is a
// uniform draw times `odds`, less the term of a count of 1.
DPPL_KERNEL int extra_counts(const float rate, const float odds, double left, Rng& rng) {
  if (rate > kMaxTruncatedRate) return boost::random::poisson_distribution<int>(rate)(rng) - 1;
  double term = rate;
  int count = 1;
  // Rounding in `odds` must not leave a tail that never ends.
  while (left > 0 && (count < double{rate} || term > 1e-7 * odds)) {
    term *= double{rate} / ++count;
    left -= term;
  }
  return count - 1;
}

// Sets each link's odds, and returns the sum of log(exp(rate) - 1). Both arrays are padded.
DPPL_KERNEL double find_odds(float* const rates, float* const odds, const int n) {
  floats_at(rates + n) = Floats{} + static_cast<float>(kLog2);
  Floats sum{};
  for (int i = 0; i < n; i += kFloatLanes) {
    Floats rate = floats_at(rates + i);
    clamp_below(rate, 1e-30F);
    floats_at(rates + i) = rate;
    Floats term = rate;
    replace_where(rate > kMaxTruncatedRate, term, Floats{} + kMaxTruncatedRate);
    sum += rate - term;
    take_expm1(term);
    floats_at(odds + i) = term;
    take_log(term);
    sum += term;
  }
  return sum_of_lanes(sum);
}

DPPL_PREFETCH void prefetch_item(const Side& items, const int item) {
  for (int k = 0; k < items.stride; k += 16)
    __builtin_prefetch(&items.cell[items.offset(item) + k]);
  __builtin_prefetch(&items.base[item]);
}

struct Inputs {
  const Lists& links;
  Side& users;
  const Side& items;
  const std::vector<double>& user_shape;
  CountBuffer& count_buffer;
};

// Draws the counts of one user after another.
class CountSampler {
 public:
  CountSampler(const Inputs& inputs, Rng& rng)
      : inputs_(inputs),
        rng_(rng()),
        accumulator_(inputs.users, 1, inputs.user_shape, rng),
        feature_sampler_(inputs.items, rng),
        feature_scale_(inputs.users.stride),
        interest_(inputs.users.stride) {
    for (int k = 0; k < inputs.users.rank; ++k) {
      feature_scale_[k] =
          static_cast<float>(inputs.users.feature_scale[k] * inputs.items.feature_scale[k]);
    }
  }

  // Returns the sum of log(exp(rate) - 1) over the user's links.
  DPPL_KERNEL double count(const int user) {
    Side& users = inputs_.users;
    float* const cell = &users.cell[users.offset(user)];
    for (int k = 0; k < users.stride; k += kFloatLanes) {
      floats_at(&interest_[k]) = floats_at(cell + k) * floats_at(&feature_scale_[k]);
    }
    const List list = inputs_.links[user];
    double link_terms = 0;
    for (int first = 0; first < list.size; first += kBatch) {
      const int n = std::min(kBatch, list.size - first);
      link_terms += count_links(list.item + first, n, users.base[user]);
    }
    accumulator_.flush(cell, rng_);
    return link_terms;
  }

  std::vector<double> tables() const { return accumulator_.tables(); }

 private:
  static constexpr int kBatch = 256;
  template <typename Value>
  using Batch = std::array<Value, kBatch + kFloatLanes>;

  // Every link has a first count. Drawing its feature gives the rate, which decides the others.
  DPPL_KERNEL double count_links(const int* const item, const int n, const double base) {
    std::copy_n(item, n, queue_.begin());
    allocate_counts(n, rates_.data());
    for (int i = 0; i < n; ++i) {
      rates_[i] = static_cast<float>(base * inputs_.items.base[item[i]] * rates_[i]);
    }
    const double link_terms = find_odds(rates_.data(), odds_.data(), n);
    Batch<int> positions;
    Batch<double> left;
    int n_multiple = 0;
    for (int i = 0; i < n; ++i) {
      positions[n_multiple] = i;
      left[n_multiple] = rng_.uniform() * odds_[i] - rates_[i];
      n_multiple += static_cast<int>(left[n_multiple] > 0);
    }
    Batch<float> unused;
    int n_queued = 0;
    for (int m = 0; m < n_multiple; ++m) {
      const int i = positions[m];
      for (int extra = extra_counts(rates_[i], odds_[i], left[m], rng_); extra > 0; --extra) {
        queue_[n_queued++] = item[i];
        if (n_queued == kBatch) allocate_counts(std::exchange(n_queued, 0), unused.data());
      }
    }
    allocate_counts(n_queued, unused.data());
    return link_terms;
  }

  // Draws the feature of one count for each of the first n items in the queue.
  DPPL_KERNEL void allocate_counts(const int n, float* const totals) {
    const Side& items = inputs_.items;
    if (items.cell.size() > kCellsInCache) {
      for (int i = 0; i < n; ++i) prefetch_item(items, queue_[i]);
    }
    Batch<int> features;
    for (int i = 0; i < n; i += kFloatLanes) {
      feature_sampler_.draw(interest_.data(), &queue_[i], &features[i], totals + i);
    }
    const int shift = items.block_shift;
    const int stride = items.stride;
    std::vector<std::uint16_t>* const count_buffer = inputs_.count_buffer.data();
    for (int i = 0; i < n; ++i) {
      accumulator_.add(features[i], features[i]);
      const int row = queue_[i] & ((1 << shift) - 1);
      count_buffer[queue_[i] >> shift].push_back(
          static_cast<std::uint16_t>(row * stride + features[i]));
    }
  }

  const Inputs& inputs_;
  Rng rng_;
  CountAccumulator accumulator_;
  FeatureSampler feature_sampler_;
  AlignedFloats feature_scale_;
  AlignedFloats interest_;
  Batch<int> queue_{};  // Past its end are earlier items, which fill the last vector.
  Batch<float> rates_{};
  Batch<float> odds_{};
};

DPPL_KERNEL void count_block(const Inputs* const inputs, const int block, Rng* const rng) {
  Side& users = inputs->users;
  CountSampler sampler(*inputs, *rng);
  std::vector<double> counts(users.stride);
  double link_terms = 0;
  for (int user = users.first_row(block); user < users.first_row(block + 1); ++user) {
    link_terms += sampler.count(user);
    const float* const cell = &users.cell[users.offset(user)];
    for (int k = 0; k < users.rank; ++k) counts[k] += cell[k];
  }
  BlockSums& sums = users.sums[block];
  sums.count = counts;
  sums.tables = sampler.tables();
  sums.link_terms = link_terms;
}

}  // namespace

void draw_counts(const Lists& links, Side& users, const int block, const Side& items,
                 const std::vector<double>& user_shape, CountBuffer& count_buffer, Rng& rng) {
  const Inputs inputs{links, users, items, user_shape, count_buffer};
  run_vectorised<count_block>(&inputs, block, &rng);
}

void collect_counts(Side& items, const int block, const std::vector<double>& item_shape,
                    std::vector<CountBuffer>& count_buffers, Rng& rng) {
  const int first = items.first_row(block);
  CountAccumulator accumulator(items, items.first_row(block + 1) - first, item_shape, rng);
  const auto stride = static_cast<std::uint32_t>(items.stride);
  for (CountBuffer& count_buffer : count_buffers) {
    for (const std::uint32_t cell : count_buffer[block])
      accumulator.add(cell, static_cast<int>(cell % stride));
    count_buffer[block].clear();
  }
  accumulator.flush(&items.cell[items.offset(first)], rng);
  items.sums[block].tables = accumulator.tables();
}

}  // namespace dppl::ccrm
