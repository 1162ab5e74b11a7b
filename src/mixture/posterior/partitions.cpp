#include "mixture/posterior/partitions.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace dppl::mixture {

double variation_of_information(const int* const a, const int* const b, const int n_users) {
  // The second labels of the users of each first label.
  std::vector<std::vector<int>> rows(*std::max_element(a, a + n_users) + 1);
  std::vector<double> sizes(*std::max_element(b, b + n_users) + 1);
  for (int user = 0; user < n_users; ++user) {
    rows[a[user]].push_back(b[user]);
    ++sizes[b[user]];
  }
  std::vector<double> shared(sizes.size());
  double total = 0;
  for (const std::vector<int>& row : rows) {
    for (const int label : row) ++shared[label];
    for (const int label : row) {
      const double n = std::exchange(shared[label], 0);
      if (n > 0) total += n * std::log(static_cast<double>(row.size()) * sizes[label] / (n * n));
    }
  }
  return total / n_users;
}

}  // namespace dppl::mixture
