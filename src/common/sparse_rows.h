#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>

#include "common/huge_page_vector.h"
#include "common/simd/vectors.h"

namespace dppl {

// Short rows of values in one block of memory. A row that outgrows its place moves to the end.
template <typename Value>
class SparseRows {
 public:
  template <typename Pointer>
  struct Range {
    Pointer first;
    Pointer last;
    Pointer begin() const { return first; }
    Pointer end() const { return last; }
  };

  // A pointer may go this far past any row's start.
  static constexpr int kSlack = 6;

  // Empties the table. Call expect() for each value to come, then allocate(), then push().
  void reset(const int n_rows) { capacities_.assign(n_rows, 0); }
  void expect(const int row) { ++capacities_[row]; }
  void allocate() {
    rows_.resize(capacities_.size());
    std::size_t total = 0;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      rows_[row] = {static_cast<std::uint32_t>(total), 0};
      total += capacities_[row];
    }
    if (values_.capacity() < total + kSlack) values_ = HugePageVector<Value>();
    values_.reserve(total + total / 8 + kSlack);
    resize_values(total);
  }

  int n_rows() const { return static_cast<int>(rows_.size()); }

  Range<Value*> operator[](const int row) {
    Value* const first = values_.data() + rows_[row].start;
    return {first, first + rows_[row].size};
  }
  Range<const Value*> operator[](const int row) const {
    const Value* const first = values_.data() + rows_[row].start;
    return {first, first + rows_[row].size};
  }

  Value& push(const int index, const Value& value) {
    Row& row = rows_[index];
    if (row.size == capacities_[index]) {
      const std::size_t start = values_.size() - kSlack;
      capacities_[index] += row.size / 2 + 1;
      resize_values(start + capacities_[index]);
      std::copy_n(values_.data() + row.start, row.size, values_.data() + start);
      row.start = static_cast<std::uint32_t>(start);
    }
    return values_[row.start + row.size++] = value;
  }

  void erase(const int row, Value& value) { value = values_[rows_[row].start + --rows_[row].size]; }

  // A row is two dependent loads away. Ask for its place early, and for its values later.
  DPPL_PREFETCH void prefetch_place(const int row) const { __builtin_prefetch(&rows_[row]); }
  DPPL_PREFETCH void prefetch_values(const int row) const {
    const Value* const first = values_.data() + rows_[row].start;
    __builtin_prefetch(first);
    __builtin_prefetch(first + rows_[row].size / 2);
    __builtin_prefetch(first + rows_[row].size);
  }

 private:
  struct Row {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
  };

  void resize_values(const std::size_t size) {
    if (size > std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc();
    values_.resize(size + kSlack);
  }

  HugePageVector<Row> rows_;
  HugePageVector<std::uint32_t> capacities_;  // Apart, because readers do not need them.
  HugePageVector<Value> values_;
};

}  // namespace dppl
