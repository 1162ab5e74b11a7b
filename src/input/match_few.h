// Finds a few keys in a long table in one pass, without hashing the table.
#ifndef DPPL_INPUT_MATCH_FEW_H_
#define DPPL_INPUT_MATCH_FEW_H_

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace dppl {

// For each key, the first i from 1 to `size` at which `key_at(i - 1)` is that key, or 0.
template <typename KeyAt>
std::vector<int> match_few(const std::vector<std::uint64_t>& keys, const int size,
                           const KeyAt& key_at) {
  // A bit per hash value rules out nearly every entry of the table.
  constexpr unsigned kBits = 16;
  const auto hash = [](const std::uint64_t key) {
    return static_cast<std::size_t>((key * 0x9E3779B97F4A7C15U) >> (64U - kBits));
  };
  std::bitset<std::size_t{1} << kBits> may_be_key;
  std::unordered_map<std::uint64_t, int> first;
  for (const std::uint64_t key : keys) {
    may_be_key[hash(key)] = true;
    first[key] = 0;
  }
  for (int i = 0; i < size; ++i) {
    const std::uint64_t key = key_at(i);
    if (!may_be_key[hash(key)]) continue;
    const auto found = first.find(key);
    if (found != first.end() && found->second == 0) found->second = i + 1;
  }
  std::vector<int> positions;
  positions.reserve(keys.size());
  for (const std::uint64_t key : keys) positions.push_back(first[key]);
  return positions;
}

}  // namespace dppl

#endif  // DPPL_INPUT_MATCH_FEW_H_
