#include "input/id_codes.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace dppl {
namespace {

constexpr std::size_t kWordBits = 64;
constexpr int kDigitBits = 11;
// A large table misses the cache at every look-up, so its cells are fetched this far ahead.
constexpr std::size_t kLookAhead = 16;

// Counts in parallel within the word: the builtin is a library call on baseline x86-64.
int count_bits(std::uint64_t word) {
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
  return static_cast<int>((word * 0x0101010101010101) >> 56);
}

// Integer ids, seen as their distances from the lowest.
struct Offsets {
  const int* ids;
  std::size_t size;
  int lowest;
  std::uint32_t largest;

  std::uint32_t operator[](std::size_t i) const { return distance_to(ids[i]); }
  std::uint32_t distance_to(int id) const {
    return static_cast<std::uint32_t>(std::int64_t{id} - lowest);
  }
  int id_at(std::size_t offset) const {
    return static_cast<int>(static_cast<std::int64_t>(offset) + lowest);
  }
};

// For ids that lie close together: an id's code is the number of bits set up to its own.
std::vector<int> code_by_bitmap(const Offsets& offsets, int* codes) {
  std::vector<std::uint64_t> present(offsets.largest / kWordBits + 1);
  for (std::size_t i = 0; i < offsets.size; ++i) {
    present[offsets[i] / kWordBits] |= std::uint64_t{1} << (offsets[i] % kWordBits);
  }
  std::vector<int> distinct;
  std::vector<int> n_before(present.size());
  for (std::size_t w = 0; w < present.size(); ++w) {
    n_before[w] = static_cast<int>(distinct.size());
    for (std::uint64_t rest = present[w]; rest != 0; rest &= rest - 1) {
      const auto lowest_bit = static_cast<std::size_t>(count_bits(~rest & (rest - 1)));
      distinct.push_back(offsets.id_at(w * kWordBits + lowest_bit));
    }
  }
  if (distinct.size() > offsets.largest) {
    // No id is absent, so nothing needs counting.
    for (std::size_t i = 0; i < offsets.size; ++i) codes[i] = static_cast<int>(offsets[i]) + 1;
    return distinct;
  }
  for (std::size_t i = 0; i < offsets.size; ++i) {
    const std::size_t w = offsets[i] / kWordBits;
    const std::uint64_t below = (std::uint64_t{1} << (offsets[i] % kWordBits)) - 1;
    codes[i] = n_before[w] + count_bits(present[w] & below) + 1;
  }
  return distinct;
}

// One pass of a radix sort, on the digit of the offsets that starts at bit `shift`.
void sort_by_digit(const Offsets& offsets, int shift, const int* from, int* to) {
  std::array<std::size_t, (std::size_t{1} << kDigitBits)> next{};
  const auto digit = [&](int id) { return (offsets.distance_to(id) >> shift) % next.size(); };
  for (std::size_t i = 0; i < offsets.size; ++i) ++next[digit(from[i])];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
  for (std::size_t i = 0; i < offsets.size; ++i) to[next[digit(from[i])]++] = from[i];
}

// For scattered ids: sorts them, then finds each among the few that share its leading bits.
std::vector<int> code_by_sorting(const Offsets& offsets, int* codes) {
  std::vector<int> distinct(offsets.size);
  sort_by_digit(offsets, 0, offsets.ids, distinct.data());
  sort_by_digit(offsets, kDigitBits, distinct.data(), codes);
  sort_by_digit(offsets, 2 * kDigitBits, codes, distinct.data());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

  int shift = 0;
  while ((offsets.largest >> shift) > distinct.size()) ++shift;
  std::vector<int> bucket_start(std::size_t{offsets.largest >> shift} + 2);
  for (const int id : distinct) ++bucket_start[std::size_t{offsets.distance_to(id) >> shift} + 1];
  std::partial_sum(bucket_start.begin(), bucket_start.end(), bucket_start.begin());
  // Two loops, so that the cache misses of each overlap.
  for (std::size_t i = 0; i < offsets.size; ++i) codes[i] = bucket_start[offsets[i] >> shift];
  const int* const sorted = distinct.data();
  for (std::size_t i = 0; i < offsets.size; ++i) {
    if (i + kLookAhead < offsets.size) __builtin_prefetch(sorted + codes[i + kLookAhead]);
    const int id = offsets.ids[i];
    const int* found = sorted + codes[i];
    found += *found < id;
    found += *found < id;
    if (*found < id) {
      const int bucket_end = bucket_start[std::size_t{offsets[i] >> shift} + 1];
      found = std::lower_bound(found, sorted + bucket_end, id);
    }
    codes[i] = static_cast<int>(found - sorted) + 1;
  }
  return distinct;
}

}  // namespace

std::vector<int> code_integers(const int* ids, std::size_t size, int* codes) {
  if (size == 0) return {};
  int lowest = ids[0];
  int highest = ids[0];
  for (std::size_t i = 0; i < size; ++i) {
    lowest = std::min(lowest, ids[i]);
    highest = std::max(highest, ids[i]);
  }
  const Offsets offsets{ids, size, lowest,
                        static_cast<std::uint32_t>(std::int64_t{highest} - lowest)};
  const bool are_close = offsets.largest / kWordBits < size / 4;
  return are_close ? code_by_bitmap(offsets, codes) : code_by_sorting(offsets, codes);
}

void KeyCoder::code(const std::uint64_t* keys, std::size_t size, int* codes) {
  for (std::size_t i = 0; i < size; ++i) {
    if (i + kLookAhead < size) __builtin_prefetch(&slots_[home(keys[i + kLookAhead])]);
    ++n_seen_;
    Slot& slot = find(keys[i]);
    if (slot.code == 0) {
      first_places_.push_back(n_seen_);
      slot = {keys[i], static_cast<int>(first_places_.size())};
    }
    codes[i] = slot.code;
    if (2 * first_places_.size() > slots_.size()) grow();
  }
}

std::size_t KeyCoder::home(std::uint64_t key) const {
  // Fibonacci hashing. The fold brings down the high bits, where doubles differ.
  return static_cast<std::size_t>(((key ^ (key >> 32)) * 0x9e3779b97f4a7c15) >> (64 - bits_));
}

KeyCoder::Slot& KeyCoder::find(std::uint64_t key) {
  std::size_t at = home(key);
  while (slots_[at].code != 0 && slots_[at].key != key) at = (at + 1) & (slots_.size() - 1);
  return slots_[at];
}

void KeyCoder::grow() {
  std::vector<Slot> old(2 * slots_.size());
  old.swap(slots_);
  ++bits_;
  for (const Slot& slot : old) {
    if (slot.code != 0) find(slot.key) = slot;
  }
}

}  // namespace dppl
