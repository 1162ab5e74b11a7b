#pragma once

#include <cstddef>
#include <vector>

#include "common/lists.h"
#include "mixture/plackett_luce/model.h"

// The mixture for users with several lists, personal weights or drawn pairs.
//
// User i of component c has the weights w_cj g_ij, with *factors* g_ij ~ Gamma(kappa, kappa), or 1
// without personal weights. In a pair, a beats b with probability w_a / (w_a + theta w_b). The rest
// is the chance of a draw: (theta^2 - 1) times that of a beating b, times that of b beating a.
namespace dppl::mixture::panel {

struct ListShape {
  int n_chosen;   // The entries before the last tie, which was never chosen.
  int count;      // Copies of the list.
  bool has_ties;  // Among the chosen entries.
};

// Each user's lists, as complete rankings of some of the user's *cells*: the items that any of them
// has. A top list gets the catalogue's other items as its last tie. A drawn pair is two lists, one
// in each order.
struct Data {
  PlackettLuce model;
  int n_items = 0;            // Item numbers are below this.
  Lists cells;                // By user: items, in order of `n_chosen`.
  std::vector<int> n_chosen;  // By cell: how often the user chose it.
  Lists lists;                // Entries count the user's cells from 0.
  std::vector<ListShape> shapes;
  std::vector<int> first_list{0};  // By user, and one more.
  std::vector<double> n_draws;     // By user.
  int user_size = 1;               // The number of the caller's users that each stands for.
  bool has_ties = false;
  // The sum of log(size!) over the ties among chosen entries.
  double log_tie_orders = 0;

  int n_users() const { return cells.count(); }
  std::size_t first_cell(const int user) const { return cells.start[user]; }
  std::size_t first_entry(const int user) const { return lists.start[first_list[user]]; }
  std::size_t n_entries(const int user) const { return first_entry(user + 1) - first_entry(user); }
};

// What becomes of the caller's users and their weights.
enum class UserRows {
  kCountedOut,
  kOnePerRow,
  kPooled,  // One user has all the lists, as is right where all users have the same weights.
};

Data prepare_data(const Orderings& orderings, UserRows users);

}  // namespace dppl::mixture::panel
