#include "mixture/clusters/matching.h"

#include "common/lists.h"
#include "common/numerics.h"

namespace dppl::mixture {

// Adds the rows one at a time, each along the shortest augmenting path under the reduced costs.
std::vector<int> match_rows(const std::vector<std::vector<double>>& cost) {
  const int n_columns = count_of(cost[0]);
  const int start = n_columns;  // An extra column, which holds the row being added.
  std::vector<double> row_price(cost.size());
  std::vector<double> column_price(n_columns + 1);
  std::vector<int> row_of(n_columns + 1, -1);
  for (int added = 0; added < count_of(cost); ++added) {
    std::vector<double> distance(n_columns + 1, kInfinity);
    std::vector<int> came_from(n_columns + 1, start);
    std::vector<bool> is_reached(distance.size());
    row_of[start] = added;
    int column = start;
    while (row_of[column] >= 0) {
      is_reached[column] = true;
      const int row = row_of[column];
      int next = -1;
      for (int j = 0; j < n_columns; ++j) {
        if (is_reached[j]) continue;
        const double reduced = cost[row][j] - row_price[row] - column_price[j];
        if (reduced < distance[j]) {
          distance[j] = reduced;
          came_from[j] = column;
        }
        if (next < 0 || distance[j] < distance[next]) next = j;
      }
      const double step = distance[next];
      for (int j = 0; j <= n_columns; ++j) {
        if (is_reached[j]) row_price[row_of[j]] += step;
        (is_reached[j] ? column_price[j] : distance[j]) -= step;
      }
      column = next;
    }
    for (; column != start; column = came_from[column]) row_of[column] = row_of[came_from[column]];
  }
  std::vector<int> column_of(cost.size());
  for (int j = 0; j < n_columns; ++j) {
    if (row_of[j] >= 0) column_of[row_of[j]] = j;
  }
  return column_of;
}

}  // namespace dppl::mixture
