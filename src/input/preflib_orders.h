// The body lines of a PrefLib file, such as `12: 3,{1,4},2`.
#ifndef DPPL_INPUT_PREFLIB_ORDERS_H_
#define DPPL_INPUT_PREFLIB_ORDERS_H_

#include <string_view>
#include <vector>

namespace dppl {

struct PreflibOrders {
  std::vector<double> count;        // per order
  std::vector<int> size;            // per order, its number of alternatives
  std::vector<double> alternative;  // per entry, the number that the file gives it
  std::vector<int> rank;            // per entry, from 1; equal inside braces

  // Adds the order on `line`, whose count ends with `count_end`. Returns false, and adds nothing,
  // when the line is not an order.
  bool append(std::string_view line, char count_end);
};

}  // namespace dppl

#endif  // DPPL_INPUT_PREFLIB_ORDERS_H_
