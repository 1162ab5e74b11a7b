#include "input/id_codes.h"

#include <algorithm>

namespace dppl {
namespace {

constexpr std::size_t kWordBits = 64;

// Counts in parallel within the word: the builtin is a library call on baseline x86-64.
int count_bits(std::uint64_t word) {
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
  return static_cast<int>((word * 0x0101010101010101) >> 56);
}

}  // namespace

std::optional<std::vector<int>> code_close_integers(const int* ids, std::size_t size, int* codes) {
  std::vector<int> distinct;
  if (size == 0) return distinct;
  int lowest = ids[0];
  int highest = ids[0];
  for (std::size_t i = 0; i < size; ++i) {
    lowest = std::min(lowest, ids[i]);
    highest = std::max(highest, ids[i]);
  }
  const auto offset = [lowest](int id) {
    return static_cast<std::size_t>(std::int64_t{id} - lowest);
  };
  const std::size_t n_words = offset(highest) / kWordBits + 1;
  if (n_words > size) return std::nullopt;

  std::vector<std::uint64_t> present(n_words);
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t bit = offset(ids[i]);
    present[bit / kWordBits] |= std::uint64_t{1} << (bit % kWordBits);
  }
  std::vector<int> n_before(n_words);
  for (std::size_t w = 0; w < n_words; ++w) {
    n_before[w] = static_cast<int>(distinct.size());
    for (std::uint64_t rest = present[w]; rest != 0; rest &= rest - 1) {
      const int lowest_bit = count_bits(~rest & (rest - 1));
      distinct.push_back(
          static_cast<int>(static_cast<std::int64_t>(w * kWordBits) + lowest_bit + lowest));
    }
  }
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t bit = offset(ids[i]);
    const std::uint64_t below = (std::uint64_t{1} << (bit % kWordBits)) - 1;
    codes[i] = n_before[bit / kWordBits] + count_bits(present[bit / kWordBits] & below) + 1;
  }
  return distinct;
}

void KeyCoder::code(const std::uint64_t* keys, std::size_t size, int* codes) {
  // A large table misses the cache on every key, so its slots are fetched ahead.
  constexpr std::size_t kLookAhead = 16;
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
