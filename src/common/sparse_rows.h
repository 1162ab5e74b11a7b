#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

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

  // Empties the table. Call expect() for each value to come, then allocate(), then push().
  void reset(const int n_rows) { rows_.assign(n_rows, Row{}); }
  void expect(const int row) { ++rows_[row].capacity; }
  void allocate() {
    std::size_t total = 0;
    for (Row& row : rows_) {
      row.start = total;
      total += row.capacity;
    }
    if (values_.capacity() < total) values_ = {};
    values_.reserve(total + total / 8);
    values_.resize(total);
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
    if (row.size == row.capacity) {
      const std::size_t start = values_.size();
      row.capacity += row.capacity / 2 + 1;
      values_.resize(start + row.capacity);
      std::copy_n(values_.data() + row.start, row.size, values_.data() + start);
      row.start = start;
    }
    return values_[row.start + row.size++] = value;
  }

  void erase(const int row, Value& value) { value = values_[rows_[row].start + --rows_[row].size]; }

  // A row is two dependent loads away. Ask for its place early, and for its values later.
  void prefetch_place(const int row) const { __builtin_prefetch(&rows_[row]); }
  void prefetch_values(const int row) const {
    const Value* const first = values_.data() + rows_[row].start;
    __builtin_prefetch(first);
    __builtin_prefetch(first + rows_[row].size);
  }

 private:
  struct Row {
    std::size_t start = 0;
    int size = 0;
    int capacity = 0;
  };

  std::vector<Row> rows_;
  std::vector<Value> values_;
};

}  // namespace dppl
