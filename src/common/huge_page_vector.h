#pragma once

#include <cstddef>
#include <vector>

namespace dppl {

void* allocate_aligned(std::size_t bytes);
void free_aligned(void* memory) noexcept;

template <typename Value>
struct HugePageAllocator {
  using value_type = Value;

  HugePageAllocator() = default;
  template <typename Other>
  explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

  Value* allocate(const std::size_t n) {
    return static_cast<Value*>(allocate_aligned(n * sizeof(Value)));
  }
  void deallocate(Value* const values, std::size_t /*n*/) noexcept { free_aligned(values); }
  bool operator==(const HugePageAllocator& /*other*/) const { return true; }
  bool operator!=(const HugePageAllocator& /*other*/) const { return false; }
};

// An array that is read in random order. It starts on a cache line, and a large one asks for huge
// pages where the system has them, since finding its pages would otherwise take longer than reading
// them.
template <typename Value>
using HugePageVector = std::vector<Value, HugePageAllocator<Value>>;

}  // namespace dppl
