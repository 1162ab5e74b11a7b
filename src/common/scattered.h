#pragma once

#include <cstddef>
#include <vector>

namespace dppl {

void* allocate_scattered(std::size_t bytes);
void free_scattered(void* memory) noexcept;

template <typename Value>
struct ScatteredAllocator {
  using value_type = Value;

  ScatteredAllocator() = default;
  template <typename Other>
  explicit ScatteredAllocator(const ScatteredAllocator<Other>& /*other*/) {}

  Value* allocate(const std::size_t n) {
    return static_cast<Value*>(allocate_scattered(n * sizeof(Value)));
  }
  void deallocate(Value* const values, std::size_t /*n*/) noexcept { free_scattered(values); }
  bool operator==(const ScatteredAllocator& /*other*/) const { return true; }
  bool operator!=(const ScatteredAllocator& /*other*/) const { return false; }
};

// An array that is read in random order. It starts on a cache line, and a large one asks for huge
// pages where the system has them, since finding its pages would otherwise take longer than reading
// them.
template <typename Value>
using ScatteredVector = std::vector<Value, ScatteredAllocator<Value>>;

}  // namespace dppl
